//! Every option, declared once for UCI, CECP, `engine.ini` and the command line.

use crate::rules::{Catalog, Rules, UnknownGame};
use crate::search::{ELO_RANGE, FULL_STRENGTH};
use crate::text::words::{fold, quote, unknown, unquote, yes_or_no};

/// The values of the options.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "independent settings")]
pub(crate) struct Options {
    pub(crate) variant: String,
    pub(crate) hash_megabytes: u32,
    pub(crate) threads: u32,
    pub(crate) lines: u32,
    /// Whether UCI's `info` gives the chances of a win, a draw and a loss.
    pub(crate) show_wdl: bool,
    /// Only tells a GUI that Laufer can ponder; the GUI decides when.
    pub(crate) ponder: bool,
    pub(crate) overhead_milliseconds: u32,
    pub(crate) skill_level: u32,
    /// Whether `elo` takes the place of the skill level.
    pub(crate) limit_strength: bool,
    pub(crate) elo: u32,
    /// The most centipawns that an opening move may give up to be different.
    pub(crate) opening_variety: u32,
    /// The centipawns that it gives up to avoid an early repetition.
    pub(crate) contempt: u32,
    /// Whether to play from `book_file`, or else from the built-in book.
    pub(crate) own_book: bool,
    pub(crate) book_file: String,
    /// For the book, variety and the lower levels. 0 takes a new seed for each game.
    pub(crate) seed: u32,
    /// Under CECP, resign when this many centipawns behind. 0 plays on.
    pub(crate) resign_score: u32,
    /// Whether UCI's `startpos` is the game's opened start.
    pub(crate) traditional_opening: bool,
    /// Whether the name `courier` means `bare-courier`, as it does to Cute Chess.
    pub(crate) bare_courier: bool,
    pub(crate) use_network: bool,
    pub(crate) eval_file: String,
    pub(crate) table_path: String,
    /// A `variants.ini` whose games are in the catalog.
    pub(crate) variant_path: String,
    pub(crate) log_file: String,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            variant: "courier".to_owned(),
            hash_megabytes: 64,
            threads: 1,
            lines: 1,
            show_wdl: false,
            ponder: false,
            overhead_milliseconds: 30,
            skill_level: FULL_STRENGTH.into(),
            limit_strength: false,
            elo: 1500,
            opening_variety: 0,
            contempt: 25,
            own_book: false,
            book_file: String::new(),
            seed: 0,
            resign_score: 0,
            traditional_opening: true,
            bare_courier: false,
            use_network: true,
            eval_file: String::new(),
            table_path: String::new(),
            variant_path: String::new(),
            log_file: String::new(),
        }
    }
}

type Field<T> = fn(&mut Options) -> &mut T;

#[derive(Clone, Copy)]
enum Kind {
    Game,
    Check(Field<bool>),
    /// With its least and greatest values.
    Spin(Field<u32>, u32, u32),
    Path(Field<String>),
    Button,
}

pub(super) const VARIANT_PATH: &str = "VariantPath";
pub(super) const CLEAR_HASH: &str = "Clear Hash";

const OPTIONS: [(&str, Kind); 24] = [
    ("UCI_Variant", Kind::Game),
    ("Hash", Kind::Spin(|o| &mut o.hash_megabytes, 1, 65_536)),
    ("Threads", Kind::Spin(|o| &mut o.threads, 1, 256)),
    (CLEAR_HASH, Kind::Button),
    ("MultiPV", Kind::Spin(|o| &mut o.lines, 1, 256)),
    ("UCI_ShowWDL", Kind::Check(|o| &mut o.show_wdl)),
    ("Ponder", Kind::Check(|o| &mut o.ponder)),
    (
        "Move Overhead",
        Kind::Spin(|o| &mut o.overhead_milliseconds, 0, 10_000),
    ),
    (
        "Skill Level",
        Kind::Spin(|o| &mut o.skill_level, 0, FULL_STRENGTH as u32),
    ),
    ("UCI_LimitStrength", Kind::Check(|o| &mut o.limit_strength)),
    (
        "UCI_Elo",
        Kind::Spin(|o| &mut o.elo, *ELO_RANGE.start(), *ELO_RANGE.end()),
    ),
    (
        "Opening Variety",
        Kind::Spin(|o| &mut o.opening_variety, 0, 500),
    ),
    ("Contempt", Kind::Spin(|o| &mut o.contempt, 0, 100)),
    ("OwnBook", Kind::Check(|o| &mut o.own_book)),
    ("BookFile", Kind::Path(|o| &mut o.book_file)),
    ("Seed", Kind::Spin(|o| &mut o.seed, 0, i32::MAX as u32)),
    (
        "Resign Score",
        Kind::Spin(|o| &mut o.resign_score, 0, 10_000),
    ),
    (
        "TraditionalOpening",
        Kind::Check(|o| &mut o.traditional_opening),
    ),
    ("BareCourier", Kind::Check(|o| &mut o.bare_courier)),
    ("Use Network", Kind::Check(|o| &mut o.use_network)),
    ("EvalFile", Kind::Path(|o| &mut o.eval_file)),
    ("TablePath", Kind::Path(|o| &mut o.table_path)),
    (VARIANT_PATH, Kind::Path(|o| &mut o.variant_path)),
    ("Log File", Kind::Path(|o| &mut o.log_file)),
];

/// Other names for options.
const ALIASES: [(&str, &str); 3] = [
    ("Variant", "UCI_Variant"),
    ("Game", "UCI_Variant"),
    ("Log", "Log File"),
];

/// An option's type and present value, for a front end to announce.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    /// The name of one of the catalog's games.
    Game(String),
    Check(bool),
    Spin {
        value: u32,
        least: u32,
        most: u32,
    },
    /// Empty for none.
    Path(String),
    Button,
}

fn find(name: &str) -> Result<(&'static str, Kind), String> {
    let folded = fold(name);
    let alias = ALIASES.iter().find(|(alias, _)| fold(alias) == folded);
    let folded = alias.map_or(folded, |(_, name)| fold(name));
    let found = OPTIONS.into_iter().find(|(name, _)| fold(name) == folded);
    found.ok_or_else(|| {
        let names = OPTIONS.map(|(name, _)| name).into_iter();
        unknown(
            "option",
            name,
            ALIASES.map(|(alias, _)| alias).into_iter().chain(names),
        )
    })
}

impl Options {
    /// The game that `name` means under these options.
    pub(crate) fn rules<'c>(
        &self,
        catalog: &'c Catalog,
        name: &str,
    ) -> Result<&'c Rules, UnknownGame> {
        catalog.get(match fold(name).as_str() {
            "normal" => "chess",
            "courier" if self.bare_courier => "bare-courier",
            _ => name,
        })
    }

    /// Each option's name and value.
    pub(crate) fn list(&self) -> Vec<(&'static str, Value)> {
        let mut values = self.clone();
        let mut value = |kind: Kind| match kind {
            Kind::Game => Value::Game(self.variant.clone()),
            Kind::Check(field) => Value::Check(*field(&mut values)),
            Kind::Spin(field, least, most) => Value::Spin {
                value: *field(&mut values),
                least,
                most,
            },
            Kind::Path(field) => Value::Path(field(&mut values).clone()),
            Kind::Button => Value::Button,
        };
        OPTIONS.map(|(name, kind)| (name, value(kind))).to_vec()
    }

    /// Sets an option from text, and returns its proper name. A refused value changes nothing.
    pub(crate) fn set(
        &mut self,
        catalog: &Catalog,
        name: &str,
        text: &str,
    ) -> Result<&'static str, String> {
        let (name, kind) = find(name)?;
        let text = unquote(text);
        let refused = |cause: String| format!("{name}: {cause}");
        match kind {
            Kind::Game => {
                let rules = catalog
                    .get(text)
                    .map_err(|error| refused(error.to_string()))?;
                rules.name().clone_into(&mut self.variant);
            }
            Kind::Check(field) => *field(self) = yes_or_no(text).map_err(refused)?,
            Kind::Spin(field, least, most) => {
                let value = text
                    .parse()
                    .ok()
                    .filter(|value| (least..=most).contains(value));
                let cause = || {
                    format!(
                        "{} is not a whole number from {least} to {most}",
                        quote(text)
                    )
                };
                *field(self) = value.ok_or_else(|| refused(cause()))?;
            }
            Kind::Path(_) if text.contains(char::is_control) => {
                return Err(refused(format!(
                    "{} holds a control character",
                    quote(text)
                )));
            }
            // UCI has no way to write an empty string.
            Kind::Path(field) if text == "<empty>" => field(self).clear(),
            Kind::Path(field) => text.clone_into(field(self)),
            Kind::Button => {}
        }
        Ok(name)
    }
}
