//! Why a written move was refused.

use crate::text::words::quote;

/// Text that names no legal move. It displays the text and the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("illegal move {quoted}: {reason}")]
pub struct MoveError {
    quoted: String,
    reason: String,
}

impl MoveError {
    pub(crate) fn new(text: &str, reason: impl Into<String>) -> Self {
        let (quoted, reason) = (quote(text), reason.into());
        Self { quoted, reason }
    }

    pub(crate) fn reason(&self) -> &str {
        &self.reason
    }
}
