//! A position: where the men stand, and what each side may still do.

use super::waits::Waits;
use super::{Count, Move, MoveKind, Rules, Setup, zobrist};
use crate::board::{
    Bitboard, BoardPair, ByColor, BySquare, Color, MAX_FILES, MAX_RANKS, MAX_ROLES, Piece, Role,
    Square,
};

/// Where a missing king stands: past the last square, where every attack table is empty. He is
/// never in check and has no move, so move generation needs no test for him.
pub(super) const NOWHERE: Square = Square::new(MAX_FILES - 1, MAX_RANKS - 1).shifted(1);

/// A legal position of one game. It displays as a FEN.
///
/// ```
/// let catalog = laufer::Catalog::default();
/// let position = catalog.get("shatranj")?.position("7k/8/8/8/8/8/p7/K6R b - - 3 40")?;
/// assert!(position.in_check());
/// let after = position.try_play(position.legal_moves()[0]).unwrap();
/// assert_eq!((after.halfmove_clock(), after.fullmove_number()), (4, 41));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[repr(align(64))]
pub struct Position<'r> {
    pub(super) rules: &'r Rules,
    pub(super) mailbox: BySquare<Option<Piece>>,
    pub(super) by_role: [Bitboard; MAX_ROLES],
    pub(super) by_color: ByColor<Bitboard>,
    // The awake pieces of both sides by how they move; a compound piece is in several sets.
    pub(super) jumpers: Bitboard,
    pub(super) straight: Bitboard,
    pub(super) diagonal: Bitboard,
    pub(super) checkers: Bitboard,
    /// The men of the side to move that shield their king from a slider.
    pub(super) pinned: Bitboard,
    pub(super) may_leap: Bitboard,
    pub(super) waits: Waits,
    pub(super) key: u64,
    pub(super) kings: ByColor<Square>,
    pub(super) turn: Color,
    pub(super) castling: u8,
    /// `NOWHERE` unless the capture is legal.
    pub(super) en_passant: Square,
    /// Nothing unless a count runs.
    pub(super) count_limit: u8,
    pub(super) count_plies: u16,
    pub(super) halfmove_clock: u32,
    pub(super) fullmove_number: u32,
}

// Every move copies one: another byte would cost a cache line.
const _: () = assert!(size_of::<Position>() <= 512);

impl<'r> Position<'r> {
    /// The rules that the position belongs to.
    #[inline(always)]
    pub fn rules(&self) -> &'r Rules {
        self.rules
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The piece on `square`, if any.
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.mailbox[square]
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.checkers.any()
    }

    /// A hash of all that decides repetition. Its values may change between releases.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The role on a square that is known to be occupied.
    #[inline(always)]
    pub(crate) fn role_on(&self, square: Square) -> Role {
        Piece::role_or_pawn(self.mailbox[square])
    }

    /// Whose man is on a square that is known to be occupied.
    #[inline(always)]
    pub(crate) fn color_on(&self, square: Square) -> Color {
        Color::BOTH[Piece::index_or_zero(self.mailbox[square]) % 2]
    }

    /// The squares that the man on `from` attacks by a jump.
    #[inline(always)]
    pub(crate) fn jumps_from(&self, from: Square) -> Bitboard {
        let piece = Piece::index_or_zero(self.mailbox[from]);
        self.rules.capturing_jumps.targets(piece, from)
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> Bitboard {
        self.by_color[Color::White] | self.by_color[Color::Black]
    }

    #[inline(always)]
    pub(crate) fn side(&self, color: Color) -> Bitboard {
        self.by_color[color]
    }

    #[inline(always)]
    pub(crate) fn by_role(&self, role: Role) -> Bitboard {
        self.by_role[role.index()]
    }

    #[inline(always)]
    pub(crate) fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_role(role) & self.by_color[color]
    }

    #[inline(always)]
    pub(crate) fn straight_sliders(&self) -> Bitboard {
        self.straight
    }

    #[inline(always)]
    pub(crate) fn diagonal_sliders(&self) -> Bitboard {
        self.diagonal
    }

    /// Each side's share of `men`.
    #[inline(always)]
    pub(crate) fn split(&self, men: Bitboard) -> BoardPair {
        BoardPair::new(men & self.side(Color::White), men & self.side(Color::Black))
    }

    /// Every man and his square.
    #[inline(always)]
    pub fn men(&self) -> impl Iterator<Item = (Square, Piece)> {
        let man = |square: Square| Some((square, self.mailbox[square]?));
        self.occupied().into_iter().filter_map(man)
    }

    #[inline(always)]
    pub(crate) fn king(&self, color: Color) -> Square {
        self.kings[color]
    }

    #[inline(always)]
    pub(crate) fn checkers(&self) -> Bitboard {
        self.checkers
    }

    #[inline(always)]
    pub(crate) fn pinned(&self) -> Bitboard {
        self.pinned
    }

    /// The pieces that still have their first-move leap.
    #[inline(always)]
    pub(crate) fn may_leap(&self) -> Bitboard {
        self.may_leap
    }

    #[inline(always)]
    pub(crate) fn waits(&self) -> Waits {
        self.waits
    }

    /// The `right` bits of the castles that are still allowed.
    #[inline(always)]
    pub(crate) fn castling(&self) -> u8 {
        self.castling
    }

    /// Where a pawn may be taken en passant, if that capture is legal.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        (self.en_passant != NOWHERE).then_some(self.en_passant)
    }

    /// The count, once it has begun. Only makruk and its relatives have one.
    #[inline(always)]
    pub fn count(&self) -> Option<Count> {
        (self.count_limit > 0).then_some(Count {
            limit: self.count_limit,
            plies: self.count_plies,
        })
    }

    /// The plies since the last capture or pawn move.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// The number of the move to be made, from 1.
    #[inline(always)]
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// The role that `mv` takes, if it is a capture.
    #[inline(always)]
    pub fn captured(&self, mv: Move) -> Option<Role> {
        match self.mailbox[mv.to()] {
            Some(piece) => Some(piece.role()),
            None => (mv.kind() == MoveKind::EnPassant).then_some(Role::PAWN),
        }
    }

    /// Whether `mv` captures or promotes.
    #[inline(always)]
    pub(crate) fn is_noisy(&self, mv: Move) -> bool {
        self.mailbox[mv.to()].is_some() || !mv.is_plain() && mv.kind() != MoveKind::Castling
    }

    /// Whether `mv` captures or moves a pawn, and so starts the move rule's clock again.
    #[inline(always)]
    pub(crate) fn is_progress(&self, mv: Move) -> bool {
        self.is_noisy(mv) || self.role_on(mv.from()) == Role::PAWN
    }

    /// The position as plain data, to change and set up again.
    pub(crate) fn setup(&self) -> Setup {
        Setup {
            mailbox: self.mailbox,
            turn: self.turn,
            castling: self.castling,
            en_passant: self.en_passant(),
            may_leap: self.may_leap,
            waits: self.waits,
            count: self.count(),
            halfmove_clock: self.halfmove_clock,
            fullmove_number: self.fullmove_number,
        }
    }

    /// Adds `piece` to the bitboards at `squares`, or takes it off them.
    #[inline(always)]
    pub(super) fn toggle(&mut self, piece: Piece, squares: Bitboard) {
        self.by_role[piece.role().index()] ^= squares;
        self.by_color[piece.color()] ^= squares;
        self.toggle_attacker(piece.role(), squares);
    }

    /// Wakes the pieces on `squares`, or puts them to sleep.
    #[inline(always)]
    pub(super) fn toggle_attacker(&mut self, role: Role, squares: Bitboard) {
        let membership = &self.rules.membership[role.index()];
        self.jumpers ^= squares & membership.jumpers;
        self.straight ^= squares & membership.straight;
        self.diagonal ^= squares & membership.diagonal;
    }

    #[inline(always)]
    pub(super) fn put(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, Bitboard::of(square));
        self.mailbox[square] = Some(piece);
        self.key ^= zobrist::piece(piece, square);
    }

    #[inline(always)]
    pub(super) fn lift(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, Bitboard::of(square));
        self.mailbox[square] = None;
        self.key ^= zobrist::piece(piece, square);
    }

    #[inline(always)]
    pub(super) fn rights_key(&self) -> u64 {
        zobrist::rights(self.castling, self.may_leap, self.waits)
    }

    /// Puts a king that has no rights on an empty square, or back on his own. It is no move.
    #[inline]
    pub(crate) fn place_king(&mut self, color: Color, square: Square) {
        let king = Piece::new(color, Role::KING);
        self.lift(king, self.kings[color]);
        self.put(king, square);
        self.kings[color] = square;
        self.find_checks_and_pins(Bitboard::ALL);
    }
}

/// Compares every field, the derived ones too, so that tests can hold a position reached by
/// moves against the same one set up afresh.
impl PartialEq for Position<'_> {
    fn eq(&self, other: &Self) -> bool {
        let derived = |p: &Self| {
            let attackers = [p.jumpers, p.straight, p.diagonal, p.checkers, p.pinned];
            (p.key, p.kings, p.by_color, p.by_role, attackers)
        };
        self.rules.definition() == other.rules.definition()
            && self.setup() == other.setup()
            && derived(self) == derived(other)
    }
}

impl Eq for Position<'_> {}
