//! The transposition table, shared between threads without locks.
//!
//! An entry is one word, with 16 bits of its key, so no thread ever sees half of one. The static
//! evaluations of a cluster share a fourth word: a race can mix those up, but they are only guesses.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::score::{Bound, PROVEN};
use super::{ResourceError, memory};
use crate::rules::Move;

const WAYS: usize = 3;
const WORDS: usize = WAYS + 1;
/// No evaluation is this low.
const NO_ESTIMATE: i16 = i16::MIN;
const AGES: u8 = 16;

type Cluster = [AtomicU64; WORDS];

/// What is remembered of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// Perhaps `Move::NONE`. After a false hit it may not be legal.
    pub(super) best: Move,
    pub(super) score: i32,
    /// The static evaluation, before any correction.
    pub(super) estimate: Option<i16>,
    /// From 0, for quiescence, to 127.
    pub(super) depth: i32,
    pub(super) bound: Bound,
    /// Whether the position has been on a principal variation.
    pub(super) tt_pv: bool,
}

/// An entry in one word. From the top: score 16 bits, key 16, age 4, tt_pv 1,
/// bound 2, depth 7, move 18. No bound is zero, so only an empty slot is.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    #[inline(always)]
    fn new(entry: Entry, key: u64, age: u8) -> Self {
        let flags = u32::from(age) << 3 | u32::from(entry.tt_pv) << 2 | entry.bound as u32;
        let low = (flags << 7 | entry.depth as u32 & 127) << Move::BITS | entry.best.bits();
        let high = u32::from(entry.score as u16) << 16 | u32::from(key as u16);
        Self(u64::from(high) << 32 | u64::from(low))
    }

    #[inline(always)]
    fn entry(self) -> Entry {
        Entry {
            best: Move::from_bits(self.0 as u32 & ((1 << Move::BITS) - 1)),
            score: ((self.0 >> 48) as i16).into(),
            estimate: None,
            depth: self.depth(),
            bound: match self.0 >> 25 & 3 {
                1 => Bound::Lower,
                2 => Bound::Upper,
                _ => Bound::Exact,
            },
            tt_pv: self.0 >> 27 & 1 != 0,
        }
    }

    #[inline(always)]
    fn depth(self) -> i32 {
        (self.0 >> Move::BITS & 127) as i32
    }

    #[inline(always)]
    fn searches_ago(self, age: u8) -> i32 {
        (age.wrapping_sub((self.0 >> 28) as u8) % AGES).into()
    }

    #[inline(always)]
    fn matches(self, key: u64) -> bool {
        (self.0 >> 32) as u16 == key as u16 && self.0 != 0
    }
}

pub(crate) struct TranspositionTable {
    /// Zeroed by the system, page by page as it is first used.
    words: Box<[AtomicU64]>,
    /// The words to skip so that no cluster straddles a cache line.
    padding: usize,
    clusters: usize,
    age: u8,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// Empty, and the system has yet to hand over the pages.
    Untouched,
    Empty,
    Used,
}

impl TranspositionTable {
    pub(crate) fn new(megabytes: usize) -> Result<Self, ResourceError> {
        let refused = ResourceError::Memory(megabytes);
        let clusters = megabytes
            .max(1)
            .checked_mul((1 << 20) / size_of::<Cluster>());
        let clusters = clusters.ok_or(refused)?;
        let length = clusters.saturating_add(1).saturating_mul(WORDS);
        let mut words: Box<[AtomicU64]> =
            bytemuck::try_zeroed_slice_box(length).or(Err(refused))?;
        memory::prefer_huge(&mut *words);
        Ok(Self {
            padding: words.as_ptr().addr().wrapping_neg() % size_of::<Cluster>() / 8,
            words,
            clusters,
            age: 0,
            state: State::Untouched,
        })
    }

    pub(super) fn clear(&mut self) {
        if self.state == State::Used {
            self.write_zeros();
        }
    }

    /// Takes the pages from the system now, rather than one by one on the clock.
    #[cfg(feature = "host")]
    pub(super) fn touch_pages(&mut self) {
        if self.state == State::Untouched {
            self.write_zeros();
        }
    }

    fn write_zeros(&mut self) {
        self.words.fill_with(AtomicU64::default);
        (self.age, self.state) = (0, State::Empty);
    }

    pub(super) fn start_search(&mut self) {
        (self.age, self.state) = ((self.age + 1) % AGES, State::Used);
    }

    /// The present search's age, and the words of all the clusters.
    #[cfg(feature = "host")]
    pub(super) fn contents(&self) -> (u8, &[AtomicU64]) {
        (
            self.age,
            &self.words[self.padding..][..WORDS * self.clusters],
        )
    }

    /// Makes the next search go on at `age`, with the entries that it has been given.
    #[cfg(feature = "host")]
    pub(super) fn go_on_at(&mut self, age: u8) {
        (self.age, self.state) = (age.wrapping_sub(1) % AGES, State::Used);
    }

    #[inline(always)]
    fn cluster_at(&self, index: usize) -> &Cluster {
        let words = &self.words[self.padding + WORDS * index..];
        words.first_chunk().expect("the index is of a cluster")
    }

    #[inline(always)]
    fn cluster(&self, key: u64) -> &Cluster {
        self.cluster_at(((u128::from(key) * self.clusters as u128) >> 64) as usize)
    }

    /// Starts fetching a position's cluster into the cache, while the move is being made.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        memory::prefetch(self.cluster(key));
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let cluster = self.cluster(key);
        let mut slots = (0..WAYS).map(|way| (way, Packed(cluster[way].load(Relaxed))));
        let (way, packed) = slots.find(|(_, packed)| packed.matches(key))?;
        let (entry, estimate) = (
            packed.entry(),
            (cluster[WAYS].load(Relaxed) >> (16 * way)) as i16,
        );
        Some(Entry {
            score: further(entry.score, ply as i32),
            estimate: (estimate != NO_ESTIMATE).then_some(estimate),
            ..entry
        })
    }

    #[inline(always)]
    pub(super) fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        let (cluster, age) = (self.cluster(key), self.age);
        let (mut victim, mut least_worth) = (0, i32::MAX);
        for (way, word) in cluster[..WAYS].iter().enumerate() {
            let old = Packed(word.load(Relaxed));
            if old.matches(key) {
                let much_deeper = old.depth() >= entry.depth + 4 + 2 * i32::from(entry.tt_pv);
                if much_deeper && entry.bound != Bound::Exact && old.searches_ago(age) == 0 {
                    return;
                }
                if entry.best == Move::NONE {
                    entry.best = old.entry().best;
                }
                victim = way;
                break;
            }
            let worth = if old.0 == 0 {
                i32::MIN
            } else {
                old.depth() - 4 * old.searches_ago(age)
            };
            if worth < least_worth {
                (victim, least_worth) = (way, worth);
            }
        }
        entry.score = further(entry.score, -(ply as i32));
        cluster[victim].store(Packed::new(entry, key, age).0, Relaxed);
        let estimate = u64::from(entry.estimate.unwrap_or(NO_ESTIMATE) as u16) << (16 * victim);
        let others = cluster[WAYS].load(Relaxed) & !(0xFFFF << (16 * victim));
        cluster[WAYS].store(others | estimate, Relaxed);
    }

    /// Thousandths of a sample of entries that the present search has written.
    pub(super) fn fill(&self) -> u32 {
        const SAMPLE: usize = 250;
        let age = self.age;
        let entries = (0..SAMPLE).flat_map(|index| &self.cluster_at(index)[..WAYS]);
        let current = |entry: &Packed| entry.0 != 0 && entry.searches_ago(age) == 0;
        let used = entries
            .map(|word| Packed(word.load(Relaxed)))
            .filter(current)
            .count();
        (used * 1000 / (SAMPLE * WAYS)) as u32
    }
}

/// A proven result put off by `plies`. The table counts from the position, the search from the root.
#[inline(always)]
fn further(score: i32, plies: i32) -> i32 {
    if score.abs() >= PROVEN {
        score - plies * score.signum()
    } else {
        score
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Role, Square};
    use crate::rules::MoveKind;
    use crate::search::score::win_in;

    #[test]
    fn an_entry_comes_back_with_its_win_counted_from_the_new_root() {
        let table = TranspositionTable::new(1).unwrap();
        let promotion = MoveKind::Promotion(Role::from_index(11));
        let entry = Entry {
            best: Move::new(Square::new(11, 6), Square::new(11, 7), promotion),
            score: -win_in(9),
            estimate: Some(-321),
            depth: 127,
            bound: Bound::Upper,
            tt_pv: true,
        };
        table.store(0xDEAD_BEEF_1234_5678, 5, entry);
        let found = table.probe(0xDEAD_BEEF_1234_5678, 3);
        assert_eq!(
            found,
            Some(Entry {
                score: -win_in(7),
                ..entry
            })
        );
        assert_eq!(table.probe(0xDEAD_BEEF_1234_5679, 3), None);
    }
}
