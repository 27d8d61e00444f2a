//! The Chess Engine Communication Protocol, as XBoard speaks it.

pub(super) fn run(_: crate::engine::Engine, _: String, _: super::Inbox) -> std::io::Result<()> {
    Err(std::io::Error::other("CECP is not built yet"))
}
