//! `laufer train`

use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};
use clap::value_parser;

use super::context::{Context, thread_pool};
use super::progress::Progress;
use crate::engine::load_network;
use crate::eval::nnue::network::{LANES, MAX_WIDTH};
use crate::files::{Output, note, say};
use crate::rules::Rules;
use crate::search::Network;
use crate::train::checkpoint::Checkpoint;
use crate::train::corpus::Corpus;
use crate::train::dataset::Dataset;
use crate::train::fit::Fitter;
use crate::train::recipe::{Recipe, Target, Trees};
use crate::train::run::{News, Run};
use crate::train::start::adapt;
use crate::train::trainer::Loss;

const USUAL: Recipe = Recipe::USUAL;
/// With fewer games than the first, a new network gets a warning. The second is the manual's round.
const GAMES_NEEDED: (usize, usize) = (10_000, 40_000);

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// Files from `laufer selfplay`
    #[arg(required = true, value_name = "GAMES")]
    data: Vec<PathBuf>,
    /// Admit files of other games with the same board and men. The network is for the first file's
    #[arg(long)]
    kin: bool,
    /// The file for the network
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Hidden values for each side, a multiple of 32 [default: 192, or that of --from]
    #[arg(long, value_name = "N", value_parser = width)]
    width: Option<usize>,
    /// Start from this network, which may be of another game, or narrower. Several are averaged
    #[arg(long, value_name = "FILE")]
    from: Vec<PathBuf>,
    /// Passes through the games
    #[arg(long, value_name = "N", default_value_t = USUAL.epochs, value_parser = value_parser!(u32).range(1..=10_000))]
    epochs: u32,
    /// The highest learning rate
    #[arg(long, value_name = "X", default_value_t = USUAL.rate, value_parser = fraction)]
    rate: f32,
    /// How many times as fast as the men the other features and the outputs learn
    #[arg(long, value_name = "X", default_value_t = USUAL.feature_rate, value_parser = factor)]
    feature_rate: f32,
    /// Weight decay; fewer games need more
    #[arg(long, value_name = "X", default_value_t = USUAL.decay, value_parser = factor)]
    decay: f32,
    /// How hard the weights are pulled back to those of --from, so that more epochs can be run
    #[arg(long, value_name = "X", default_value_t = USUAL.anchor, requires = "from", value_parser = factor)]
    anchor: f32,
    /// How much less a position counts for each man that is attacked in it
    #[arg(long, value_name = "X", default_value_t = USUAL.calm, value_parser = factor)]
    calm: f32,
    /// The search score's share of the target; the rest is what came of the position
    #[arg(long, value_name = "X", default_value_t = USUAL.target.score_weight, value_parser = fraction)]
    score_weight: f32,
    /// The plies over which later scores count towards that; a large number leaves just the result
    #[arg(long, value_name = "PLIES", default_value_t = USUAL.target.horizon as u32, value_parser = value_parser!(u32).range(1..))]
    horizon: u32,
    /// What a ply with no capture or pawn move counts for in the horizon
    #[arg(long, value_name = "X", default_value_t = USUAL.target.idle, value_parser = fraction)]
    idle: f32,
    /// The most that one ply changes what came of a position, in points
    #[arg(long, value_name = "X", default_value_t = USUAL.target.clip, value_parser = fraction)]
    clip: f32,
    /// Search some positions for so many nodes, and learn from the scores inside the trees too
    #[arg(long, value_name = "N", default_value_t = USUAL.trees.nodes, value_parser = value_parser!(u64).range(..=100_000))]
    tree_nodes: u64,
    /// Search one position in so many
    #[arg(long, value_name = "N", default_value_t = USUAL.trees.every, requires = "tree_nodes", value_parser = value_parser!(u32).range(1..))]
    tree_every: u32,
    /// Learn from the nodes of this depth or more
    #[arg(long, value_name = "PLIES", default_value_t = USUAL.trees.depth, requires = "tree_nodes")]
    tree_depth: u8,
    /// Made-up positions to add near each real one; they help while games are few
    #[arg(long, value_name = "N", default_value_t = USUAL.neighbours, value_parser = value_parser!(u32).range(0..=32))]
    neighbours: u32,
    /// Chooses the first weights and the order of the positions
    #[arg(long, value_name = "N", default_value_t = USUAL.seed)]
    seed: u64,
    /// Threads to train on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Draw the loss in this SVG file, as it goes
    #[arg(long, value_name = "FILE")]
    curve: Option<PathBuf>,
    /// Go on with an interrupted run
    #[arg(long)]
    resume: bool,
    /// Fit the hand-written evaluation, to games of any rules, and write its weights as source
    #[arg(long, conflicts_with_all = ["kin", "width", "from", "rate", "feature_rate", "decay", "calm", "neighbours", "tree_nodes", "curve", "resume"])]
    classical: bool,
}

fn width(text: &str) -> Result<usize, String> {
    let valid = |width: &usize| (LANES..=MAX_WIDTH).contains(width) && width.is_multiple_of(LANES);
    text.parse()
        .ok()
        .filter(valid)
        .ok_or(format!("expected a multiple of {LANES} up to {MAX_WIDTH}"))
}

fn number_up_to(text: &str, most: f32) -> Result<f32, String> {
    let number = text
        .parse()
        .ok()
        .filter(|number| (0.0..=most).contains(number));
    number.ok_or(format!("expected a number from 0 to {most}"))
}

fn fraction(text: &str) -> Result<f32, String> {
    number_up_to(text, 1.0)
}

fn factor(text: &str) -> Result<f32, String> {
    number_up_to(text, 100.0)
}

fn print_loss(epoch: u32, epochs: u32, loss: Loss) {
    let held_out = (loss.held_out).map_or("none".to_owned(), |loss| format!("{loss:.6}"));
    let training = loss.training;
    say!("epoch {epoch}/{epochs}: loss {training:.6}, held out {held_out}");
}

/// The network in a file, made to serve `rules`.
pub(super) fn load_for(context: &Context, path: &Path, rules: &Rules) -> anyhow::Result<Network> {
    adapt(load_network(path)?, &context.catalog, rules).with_context(|| path.display().to_string())
}

pub(super) fn run(context: &Context, args: &Args) -> anyhow::Result<()> {
    let output = Output::claim(&args.out)?;
    let name = args.out.display();
    ensure!(!output.is_occupied(), "{name} exists; choose another --out");
    if args.classical {
        return Ok(output.finish(args.fit_classical(context)?.as_bytes())?);
    }
    let starts = args.from.iter().map(|path| load_network(path));
    let starts = starts.collect::<Result<Vec<Network>, _>>()?;
    let checkpoint =
        (!output.is_stream()).then(|| Checkpoint::beside(&args.out, &starts, args.resume));
    let checkpoint = checkpoint.transpose()?;
    let pool = thread_pool(args.threads.unwrap_or(0).into())?;
    let network = pool.install(|| args.train_network(context, starts, checkpoint.as_ref()))?;
    output.finish(&network.to_bytes())?;
    Ok(checkpoint.map_or(Ok(()), Checkpoint::remove)?)
}

impl Args {
    fn target(&self) -> Target {
        Target {
            score_weight: self.score_weight,
            horizon: self.horizon as f32,
            idle: self.idle,
            clip: self.clip,
        }
    }

    fn fit_classical(&self, context: &Context) -> anyhow::Result<String> {
        let mut fitter = Fitter::default();
        Corpus::read(&self.data, &context.catalog, |rules, records, _| {
            fitter.add_games(rules, records, self.target())
        })?;
        ensure!(
            fitter.positions() > 0,
            "the games hold no position to learn from"
        );
        say!("{} positions", fitter.positions());
        Ok(fitter.fit(self.epochs, self.seed, |epoch, loss| {
            print_loss(epoch, self.epochs, loss);
        }))
    }

    fn recipe(&self, width: usize) -> Recipe {
        Recipe {
            width,
            epochs: self.epochs,
            rate: self.rate,
            feature_rate: self.feature_rate,
            decay: self.decay,
            anchor: self.anchor,
            calm: self.calm,
            target: self.target(),
            neighbours: self.neighbours,
            trees: Trees {
                nodes: self.tree_nodes,
                every: self.tree_every,
                depth: self.tree_depth,
            },
            seed: self.seed,
        }
    }

    fn train_network(
        &self,
        context: &Context,
        starts: Vec<Network>,
        checkpoint: Option<&Checkpoint>,
    ) -> anyhow::Result<Network> {
        let picture = self.curve.as_deref().map(Output::claim).transpose()?;
        let data = Dataset::survey(&self.data, &context.catalog, self.kin)?;
        let starts = (starts.into_iter()).map(|start| adapt(start, &context.catalog, data.rules));
        let starts: Vec<Network> = starts.collect::<Result<_, _>>().context("--from")?;
        let (name, positions) = (data.rules.name(), &data.positions);
        say!(
            "{name}: {} positions, and {} held out",
            positions.training,
            positions.held_out
        );
        let (games, (fewest, usual)) = (data.corpus.games, GAMES_NEEDED);
        if starts.is_empty() && games < fewest {
            note!(
                "warning: {games} games are too few for a new network, which may play far worse \
                 than the built-in evaluation. It needs {fewest} games at least, and {usual} are \
                 usual; with fewer, fine-tune a network by --from"
            );
        }

        let given = starts.iter().map(Network::width).max();
        let width = (self.width.or(given)).or_else(|| checkpoint?.width(data.rules));
        let (width, given) = (width.unwrap_or(USUAL.width), given.unwrap_or(0));
        ensure!(
            width >= given,
            "--from is {given} wide, and a network can only grow"
        );

        let total = u64::from(self.epochs) * positions.training as u64;
        let progress = Progress::new(total, "positions")?;
        let run = Run {
            data: &data,
            recipe: self.recipe(width),
            starts: &starts,
            checkpoint,
            picture,
        };
        run.train(|news| match news {
            News::Progress(share) => progress.reach((share * total as f32) as u64),
            News::Epoch(epoch, loss) => progress.suspend(|| print_loss(epoch, self.epochs, loss)),
        })
    }
}
