//! Playing and studying without a GUI: terminal games, annotated games and mate problems.

pub(crate) mod adviser;
pub(crate) mod page;
pub(crate) mod play;
pub(crate) mod review;
pub(crate) mod solver;
pub(crate) mod verdict;
pub(crate) mod wording;
