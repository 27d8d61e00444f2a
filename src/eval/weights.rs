//! The weights of the hand-written evaluation, as (middlegame, endgame) in tenths of a
//! centipawn. One set serves every game. `laufer train --classical` fits and prints them.
//!
//! Terms "by gait" have a weight for steppers, jumpers, bishops, rooks and compound sliders.

use super::terms::{Tapered, terms};

terms! {
    /// A piece's worth for each of its `Profile::traits`.
    MATERIAL = [(45, 45), (0, 0), (56, 64), (54, 54), (12, 12), (-3, -3), (0, 0)];
    PAWN = [(700, 900)];
    /// For each 100 centipawns of the best promotion.
    PAWN_PROSPECT = [(10, 20)];
    /// By the ranks left to go, from one.
    PAWN_ADVANCE = [(200, 250), (150, 150), (90, 70), (50, 30), (20, 10), (0, 0)];
    PAWN_CENTRE = [(8, 0)];
    PASSED = [(100, 200), (80, 150), (50, 100), (20, 60), (0, 30), (0, 20)];
    /// For each 100 centipawns of the best promotion.
    PASSED_PROSPECT = [(50, 100), (25, 60), (12, 30), (5, 15), (0, 5), (0, 0)];
    /// For each step from the square ahead to the pawn's own king, and to the other.
    PASSED_KINGS = [(0, -10), (0, 20)];
    PASSED_BLOCKED = [(-20, -80)];
    DOUBLED = [(-80, -100)];
    ISOLATED = [(-80, -80)];
    SUPPORTED = [(60, 50)];
    ABREAST = [(40, 30)];
    /// By gait, for each square reached that no enemy pawn attacks, less the usual number.
    MOBILITY = [(20, 20), (50, 50), (40, 40), (25, 35), (15, 25)];
    /// By gait, for each step from the edge files.
    CENTRE_FILE = [(25, 25), (35, 30), (10, 10), (10, 5), (5, 10)];
    /// By gait, for each step from the edge ranks.
    CENTRE_RANK = [(40, 40), (60, 50), (30, 20), (0, 10), (10, 30)];
    /// By gait, for each rank forward.
    ADVANCE = [(30, 30), (20, 10), (5, 5), (20, 20), (0, 10)];
    /// By gait, for each step from the enemy king.
    FAR_FROM_FOE = [(-15, -25), (-15, -15), (-5, -5), (-10, -5), (-20, -20)];
    /// By gait, for each step from the piece's own king.
    FAR_FROM_HOME = [(-10, -5), (-5, -5), (0, 0), (0, 0), (0, 0)];
    /// By gait, for each attacked square that touches the enemy king.
    KING_ATTACK = [(80, 30), (80, 20), (70, 10), (90, 20), (110, 50)];
    /// By gait.
    ATTACKED_BY_PAWN = [(-200, -200), (-300, -300), (-400, -400), (-500, -400), (-500, -400)];
    /// By gait.
    GUARDED_BY_PAWN = [(40, 40), (50, 50), (20, 30), (0, 10), (0, 10)];
    /// For each enemy man attacked that nothing guards.
    LOOSE_VICTIM = [(120, 150)];
    /// For a rook or better on a file without its own pawns, and without any.
    OPEN_FILE = [(100, 60), (120, 20)];
    BISHOP_PAIR = [(300, 500)];
    /// The king's steps from the edge files, from the edge ranks, and forward.
    KING_PLACE = [(-15, 30), (-80, 70), (-100, 40)];
    /// For each pawn, and each other man, that touches his own king.
    KING_SHELTER = [(100, 20), (30, 10)];
    /// For each piece that may still leap, and for each castling right.
    RIGHTS = [(80, 20), (120, 0)];
    /// Where baring wins, for having one, two, three or four men besides the king.
    FEW_MEN = [(0, -900), (0, -450), (0, -200), (0, -80)];
    TEMPO = [(100, 60)];
}
