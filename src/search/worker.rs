//! One search thread: its state, and the steps that every kind of node shares.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;

use super::contempt::Contempt;
use super::correction::{Likeness, MaterialKey};
use super::draws::DrawClock;
use super::frames::Frames;
use super::history::{History, PieceTo};
use super::move_stack::MoveStack;
use super::node::Best;
use super::params::Params;
use super::relay::Relay;
use super::score::{Bound, MAX_PLY, WIN, is_proven};
use super::shared::Shared;
use super::transposition::Entry;
use super::{TranspositionTable, draws, memory};
use crate::board::Bitboard;
use crate::eval::{Evaluation, Evaluator, MAX_EVALUATION, Model, Threats};
use crate::rules::{Move, Position};
use crate::tablebase::Tablebase;

/// The nodes between looks at the clock and the stop handle: about a millisecond at most.
const POLL_INTERVAL: u64 = 512;
/// How far past the iteration's depth a win in the transposition table may lie and be believed.
const TT_WIN_PLIES: i32 = 8;

/// What a thread keeps from one search to the next. A new one knows nothing.
///
/// It has cache lines to itself, as a `Worker` and `Shared` have: false sharing with its neighbours
/// costs two threads about a tenth of their speed.
#[repr(align(128))]
pub(super) struct ThreadData {
    history: Box<History>,
    /// Whether the history holds anything.
    used: bool,
    evaluator: Option<Evaluator>,
    moves: MoveStack,
}

impl Default for ThreadData {
    fn default() -> Self {
        let mut history: Box<History> = bytemuck::zeroed_box();
        memory::prefer_huge(&mut *history);
        Self {
            history,
            used: false,
            evaluator: None,
            moves: MoveStack::default(),
        }
    }
}

impl ThreadData {
    pub(super) fn clear(&mut self) {
        if std::mem::take(&mut self.used) {
            bytemuck::write_zeroes(&mut *self.history);
        }
    }

    pub(super) fn evaluator(&mut self, model: &Arc<Model>) -> &mut Evaluator {
        evaluator_for(&mut self.evaluator, model)
    }
}

fn evaluator_for<'a>(kept: &'a mut Option<Evaluator>, model: &Arc<Model>) -> &'a mut Evaluator {
    kept.take_if(|evaluator| !evaluator.uses(model));
    kept.get_or_insert_with(|| Evaluator::new(Arc::clone(model), MAX_PLY + 1))
}

#[repr(align(128))]
pub(super) struct Worker<'a> {
    pub(super) shared: &'a Shared<'a>,
    pub(super) params: Params,
    pub(super) tt: &'a TranspositionTable,
    /// `None` if there is none, which costs a node one test, or if play is to be weak.
    pub(super) tablebase: Option<&'a Tablebase>,
    pub(super) model: &'a Model,
    pub(super) history: &'a mut History,
    pub(super) evaluator: &'a mut Evaluator,
    pub(super) moves: &'a mut MoveStack,
    pub(super) frames: Frames,
    /// The principal variation from each ply, at a PV node.
    pub(super) lines: Vec<ArrayVec<Move, MAX_PLY>>,
    /// The keys of the positions before the present one, back to the game's last capture or
    /// pawn move.
    pub(super) keys: Vec<u64>,
    /// The occupancy and key of each position of the game that a return to would draw.
    pub(super) seen_twice: Vec<(Bitboard, u64)>,
    /// How many of the keys lie before the latest pass, across which nothing repeats.
    pub(super) barrier: usize,
    draw_clock: DrawClock,
    pub(super) contempt: Contempt,
    /// Whether the search ignores it, by `draws::is_race`.
    pub(super) is_race: bool,
    /// While a null move is being verified, there is no other before this ply.
    pub(super) nmp_from_ply: usize,
    /// Whether this is the thread that keeps the time and reports.
    pub(super) is_main: bool,
    pub(super) root_depth: i32,
    pub(super) selective_depth: usize,
    pub(super) nodes: u64,
    published_nodes: u64,
    next_poll: u64,
    /// Set while another thread's results would do in place of this one's.
    pub(super) relay: Option<&'a Relay>,
    /// Whether it is unwinding: the search is over, or another thread has finished the iteration.
    pub(super) aborted: bool,
}

impl<'a> Worker<'a> {
    pub(super) fn new(shared: &'a Shared<'a>, data: &'a mut ThreadData, is_main: bool) -> Self {
        if std::mem::replace(&mut data.used, true) {
            data.history.age();
        }
        let evaluator = evaluator_for(&mut data.evaluator, shared.model);
        evaluator.set_root(shared.game.position());
        let mut keys: Vec<u64> = shared.game.repeatable_keys().collect();
        keys.pop();
        // The tables know the clock themselves.
        let is_race = shared.tablebase.is_none() && draws::is_race(shared.game.position());
        Self {
            shared,
            params: shared.params,
            tt: shared.tt,
            tablebase: shared.tablebase.filter(|_| !shared.style.is_weakened()),
            model: shared.model,
            history: &mut data.history,
            evaluator,
            moves: &mut data.moves,
            frames: Frames::new(shared.game.position()),
            // Cloning one would copy all its room, which a shallow search would feel.
            lines: (0..MAX_PLY + 2).map(|_| ArrayVec::new()).collect(),
            keys,
            seen_twice: draws::seen_twice(shared.game),
            barrier: 0,
            draw_clock: DrawClock::new(shared.game.position(), &shared.params, is_race),
            contempt: shared.contempt,
            is_race,
            nmp_from_ply: 0,
            is_main,
            root_depth: 0,
            selective_depth: 0,
            nodes: 0,
            published_nodes: 0,
            // However short the limit, there is time for a first look at the moves.
            next_poll: POLL_INTERVAL,
            aborted: false,
            relay: None,
        }
    }

    /// Plays `mv` at `ply` and hands the new position to `search`.
    #[inline(always)]
    pub(super) fn descend(
        &mut self,
        position: &Position,
        ply: usize,
        mv: Move,
        search: impl FnOnce(&mut Self, &Position) -> i32,
    ) -> i32 {
        let frame = &mut self.frames[ply];
        (frame.mv, frame.piece_to) = (mv, PieceTo::of(position, mv));
        (frame.quiet, frame.reduction) = (!position.is_noisy(mv), 0);
        frame.occupied = position.occupied();
        let likely_left = if position.is_progress(mv) {
            u32::MAX
        } else {
            self.frames[ply].plies_felt.wrapping_sub(1)
        };
        (self.tt).prefetch(self.tt_key(position.likely_key_after(mv), likely_left));
        let mut next = position.clone();
        next.play_inline(mv);
        self.arrive(&next, ply + 1);
        self.evaluator.play(ply, position, mv, &next);
        self.frames[ply + 1].material = if self.frames[ply].quiet {
            self.frames[ply].material
        } else {
            MaterialKey::of(&next)
        };
        self.keys.push(position.key());
        self.count_node();
        let score = search(self, &next);
        self.keys.pop();
        score
    }

    /// Passes at `ply` and hands the new position to `search`.
    #[inline(always)]
    pub(super) fn descend_by_pass(
        &mut self,
        position: &Position,
        ply: usize,
        search: impl FnOnce(&mut Self, &Position) -> i32,
    ) -> i32 {
        let mut next = position.clone();
        next.pass();
        self.arrive(&next, ply + 1);
        self.tt.prefetch(self.frames[ply + 1].tt_key);
        let frame = &mut self.frames[ply];
        (frame.piece_to, frame.quiet, frame.reduction) = (PieceTo::NONE, false, 0);
        self.frames[ply + 1].material = self.frames[ply].material;
        self.evaluator.pass(ply);
        let barrier = std::mem::replace(&mut self.barrier, self.keys.len());
        self.count_node();
        let score = search(self, &next);
        self.barrier = barrier;
        score
    }

    #[inline(always)]
    pub(super) fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    /// Adds this thread's new nodes to the search's, and returns the total.
    pub(super) fn publish_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }

    #[cold]
    pub(super) fn poll(&mut self) {
        let (time, stop) = (&self.shared.time, self.shared.stop);
        let nodes = self.publish_nodes();
        let nodes_left = time.nodes.saturating_sub(nodes);
        self.next_poll = self.nodes + nodes_left.min(POLL_INTERVAL);
        let late = |deadline| !stop.is_pondering() && time.elapsed(nodes) >= deadline;
        self.aborted |= stop.is_stopped()
            || self.shared.finished.load(Relaxed)
            || nodes_left == 0
            || time.deadline.is_some_and(late)
            || self.is_overtaken();
    }

    pub(super) fn is_overtaken(&self) -> bool {
        (self.relay).is_some_and(|relay| relay.has_finished(self.root_depth))
    }

    #[inline(always)]
    pub(super) fn plies_left(&self, position: &Position) -> u32 {
        self.draw_clock.plies_left(position)
    }

    #[inline(always)]
    fn tt_key(&self, position_key: u64, plies_felt: u32) -> u64 {
        position_key ^ self.draw_clock.key(plies_felt) ^ self.contempt.key
    }

    /// Notes what the clock makes of the node at `ply`.
    #[inline(always)]
    pub(super) fn arrive(&mut self, position: &Position, ply: usize) {
        let plies_felt = self.draw_clock.plies_felt(position);
        let tt_key = self.tt_key(position.key(), plies_felt);
        let frame = &mut self.frames[ply];
        (frame.tt_key, frame.plies_felt) = (tt_key, plies_felt);
    }

    /// The transposition table's entry, unless it is of a win that lies far past the horizon. Such
    /// wins are chains of other entries: they grow longer, ignore the move rule and lead nowhere.
    #[inline(always)]
    pub(super) fn probe(&self, ply: usize) -> Option<Entry> {
        let farthest = self.root_depth + TT_WIN_PLIES;
        self.tt.probe(self.frames[ply].tt_key, ply).filter(|entry| {
            !is_proven(entry.score)
                || WIN - entry.score.abs() <= farthest
                || self.tablebase.is_some()
        })
    }

    /// The stored score, if it is deep enough and settles a zero-window node.
    #[inline(always)]
    pub(super) fn tt_cutoff(
        &self,
        position: &Position,
        entry: Option<Entry>,
        ply: usize,
        depth: i32,
        beta: i32,
    ) -> Option<i32> {
        let entry = entry.filter(|entry| entry.depth >= depth)?;
        // A like clock may have left the time for a win that this one does not.
        let trusted = !is_proven(entry.score)
            || (WIN - entry.score.abs()) as u32
                <= self.plies_left(position).saturating_add(ply as u32)
            || self.tablebase.is_some();
        (trusted && entry.bound.settles(entry.score, beta)).then_some(entry.score)
    }

    #[inline(always)]
    pub(super) fn store(&self, ply: usize, best: Best, bound: Bound, depth: i32, tt_pv: bool) {
        let estimate = self.frames[ply].estimate;
        let entry = Entry {
            best: best.mv,
            score: best.score,
            estimate,
            depth,
            bound,
            tt_pv,
        };
        self.tt.store(self.frames[ply].tt_key, ply, entry);
    }

    /// Fills in the frame's static evaluation. It fades as a draw nears, and is
    /// corrected by what searches of like positions found. In check there is none.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, position: &Position, ply: usize, entry: Option<Entry>) {
        let like = self.likeness(position, ply);
        let frame = &mut self.frames[ply];
        (
            frame.threats,
            frame.estimate,
            frame.evaluation,
            frame.correction,
        ) = (None, None, None, 0);
        if position.in_check() {
            return;
        }
        // Its entries arrive while the network works.
        let correction = self.history.correction.find(like);
        let estimate = match entry.and_then(|entry| entry.estimate) {
            Some(stored) => stored.into(),
            None => match self.evaluator.assess(ply, position, &mut frame.threats) {
                Evaluation::Estimate(estimate) => estimate,
                // Fading or correcting a known result would drown the small steps that lead to mate.
                Evaluation::Known(known) => return frame.evaluation = Some(known),
            },
        };
        let faded = self.draw_clock.faded(estimate, frame.plies_felt);
        frame.correction = correction.get() * self.params.correction_weight / (1 << 16);
        frame.estimate = Some(estimate as i16);
        frame.evaluation = Some((faded + frame.correction).clamp(-MAX_EVALUATION, MAX_EVALUATION));
    }

    #[inline(always)]
    pub(super) fn likeness(&self, position: &Position, ply: usize) -> Likeness {
        Likeness::of(position, self.frames[ply].material, self.earlier_moves(ply))
    }

    /// The threats, with their squares exact. The network has mostly worked them out already.
    #[inline(always)]
    pub(super) fn threats(&mut self, position: &Position, ply: usize) -> Threats {
        let threats = &mut self.frames[ply].threats;
        match *threats {
            Some(known) => known,
            None => *threats.insert(Threats {
                squares: position.attacked_by(!position.turn()),
                ..Threats::UNKNOWN
            }),
        }
    }

    /// The last two moves before `ply`, the latest first.
    #[inline(always)]
    pub(super) fn earlier_moves(&self, ply: usize) -> [PieceTo; 2] {
        let back = |plies: usize| {
            ply.checked_sub(plies)
                .map_or(PieceTo::NONE, |at| self.frames[at].piece_to)
        };
        [back(1), back(2)]
    }

    /// Makes `mv` and the line after it the principal variation at `ply`.
    pub(super) fn extend_line(&mut self, ply: usize, mv: Move) {
        let (here, below) = self.lines.split_at_mut(ply + 1);
        let line = &mut here[ply];
        line.clear();
        line.push(mv);
        line.extend(below[0].iter().copied());
    }
}
