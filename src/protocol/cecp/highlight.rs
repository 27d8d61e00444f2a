//! Marks the squares that a lifted piece may go to.

use crate::board::Square;
use crate::rules::Position;

/// The `highlight` line for the piece on `from`.
pub(super) fn line(position: &Position, from: Square) -> String {
    let rules = position.rules();
    let mut moves = position.move_list();
    moves.retain(|mv| mv.from() == from);
    let colour = |to: Square| -> Option<char> {
        let &mv = moves.iter().find(|mv| mv.to() == to)?;
        // Red and yellow are XBoard's own colours. Others change how it takes the move.
        Some(position.captured(mv).map_or('Y', |_| 'R'))
    };
    let row = |rank: u8| -> String {
        let marks: Vec<Option<char>> = (0..rules.files())
            .map(|file| colour(Square::new(file, rank)))
            .collect();
        (marks.chunk_by(|a, b| a.is_none() && b.is_none()))
            .map(|run| run[0].map_or_else(|| run.len().to_string(), String::from))
            .collect()
    };
    let rows: Vec<String> = (0..rules.ranks()).rev().map(row).collect();
    format!("highlight {}", rows.join("/"))
}
