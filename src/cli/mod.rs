//! The command line: one file for each subcommand.

mod analyse;
mod context;
mod manual;
mod matches;
mod perft;
mod play;
mod report;
mod solve;
mod tables;
mod variants;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;

use clap::{Parser, Subcommand};

use context::Context;

/// Windows gives the main thread 1 MB, too little for a deep search.
pub(crate) const STACK_SIZE: usize = 16 << 20;

/// An engine for Courier chess, its descendants and English long assize chess.
///
/// With no subcommand it speaks UCI or CECP (XBoard), whichever the first command is.
#[derive(Parser)]
#[command(name = "laufer", version, max_term_width = 100)]
struct Cli {
    /// The settings file [default: engine.ini in the working folder, beside the binary, or in
    /// your config folder]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,

    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Count the leaves of the tree of legal moves
    Perft(perft::Args),
    /// List the games, or show the rules of one
    Variants(variants::Args),
    /// Play against Laufer in the terminal
    Play(play::Args),
    /// Annotate the games of a PGN file, or analyse one position
    Analyse(analyse::Args),
    /// Find every key move of a mate problem, or prove that there is none
    Solve(solve::Args),
    /// Play a match between engines
    Match(Box<matches::Args>),
    /// Sum up the games of one or more PGN files
    Report(report::Args),
    /// Build, check and probe endgame tables
    Tables(tables::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

fn run(cli: Cli) -> anyhow::Result<()> {
    let context = Context::load(cli.config.as_deref())?;
    match cli.command {
        None => anyhow::bail!("give a subcommand"),
        Some(Command::Perft(args)) => perft::run(&context, &args),
        Some(Command::Variants(args)) => variants::run(&context, &args),
        Some(Command::Play(args)) => play::run(&context, &args),
        Some(Command::Analyse(args)) => analyse::run(&context, &args),
        Some(Command::Solve(args)) => solve::run(&context, &args),
        Some(Command::Match(args)) => matches::run(&context, &args),
        Some(Command::Report(args)) => report::run(&context, &args),
        Some(Command::Tables(args)) => tables::run(&context, &args),
        Some(Command::Completions { shell }) => Ok(manual::completions(shell)?),
        Some(Command::Man) => Ok(manual::man()?),
    }
}

/// Runs the program with the process's own arguments.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let worker = thread::Builder::new().stack_size(STACK_SIZE);
    let error = match worker.spawn(|| run(cli)).map(thread::JoinHandle::join) {
        Ok(Ok(Ok(()))) => return ExitCode::SUCCESS,
        Ok(Ok(Err(error))) => error,
        Ok(Err(panic)) => std::panic::resume_unwind(panic),
        Err(error) => error.into(),
    };
    // A reader that has seen enough, such as `head`, is no failure.
    let kind = error.downcast_ref().map(io::Error::kind);
    if kind == Some(io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "laufer: {error:#}");
    ExitCode::FAILURE
}
