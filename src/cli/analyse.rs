use super::context::Context;

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: &Context, _: &Args) -> anyhow::Result<()> {
    anyhow::bail!("this subcommand is not built yet")
}
