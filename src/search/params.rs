//! Every tunable number of the search, declared once with the range that `laufer tune` may try.
//!
//! Margins are in centipawns and depths in plies. Reductions are in 1/`PLY` of a ply. A second
//! value is for games like chess, with a queen on a narrow board, which turn most on tactics.

use crate::rules::Rules;

pub(super) const PLY: i32 = 1024;

/// One of the [`Params`], for a tuner to find by name.
#[cfg(feature = "host")]
pub(crate) struct Tunable {
    pub(crate) name: &'static str,
    pub(crate) least: i32,
    pub(crate) most: i32,
    pub(crate) field: fn(&mut Params) -> &mut i32,
}

/// The values for most games, and for those like chess.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ParamSets(pub(crate) [Params; 2]);

impl ParamSets {
    pub(crate) fn of(&self, rules: &Rules) -> Params {
        let mut movements = rules.roles().map(|role| rules.movement(role));
        let has_queen = movements.any(|movement| movement.straight && movement.diagonal);
        self.0[usize::from(has_queen && rules.files() <= 8)]
    }
}

#[cfg(feature = "host")]
impl Params {
    pub(crate) fn built_in(rules: &Rules) -> Self {
        ParamSets::default().of(rules)
    }
}

macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $value:literal $(, $like_chess:literal)?
        in $least:literal..=$most:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct Params {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Default for ParamSets {
            fn default() -> Self {
                let mut sets = [Params { $($name: $value,)* }; 2];
                $($(sets[1].$name = $like_chess;)?)*
                Self(sets)
            }
        }

        #[cfg(feature = "host")]
        pub(crate) const TUNABLES: &[Tunable] = &[$(Tunable {
            name: stringify!($name),
            least: $least,
            most: $most,
            field: |params| &mut params.$name,
        },)*];
    };
}

tunables! {
    /// Half the first aspiration window.
    aspiration_width = 9, 14 in 4..=40;
    /// The 1024ths of an evaluation that are gone when the move rule is about to draw.
    move_rule_fade = 280 in 128..=896;
    /// The same in a game that has no move rule, when a count runs out.
    count_fade = 640 in 128..=1000;
    /// How much the correction histories count, in 65,536ths.
    correction_weight = 64, 106 in 0..=500;

    rfp_margin = 52, 89 in 15..=130;
    /// Added for each ply where the transposition table has the position.
    rfp_known = 12, 17 in 0..=40;
    /// Taken off the margin where the evaluation is improving.
    rfp_improving = 57, 70 in 0..=120;
    rfp_least = 18, 24 in 0..=60;
    razor_margin = 224, 304 in 60..=400;

    nmp_reduction = 3350, 3411 in 2048..=6144;
    nmp_depth_reduction = 255, 284 in 64..=512;
    /// For each centipawn of lead over beta, up to three plies in all.
    nmp_lead_reduction = 10 in 0..=20;
    probcut_margin = 138, 193 in 60..=400;

    /// A reduced move is searched a ply less where it has raised its opponent's evaluation by this,
    /// and two plies at twice this.
    hindsight_margin = 78, 124 in 20..=250;

    /// The quiet moves that late move pruning lets through, in 16ths: the base, plus the slope x
    /// depth squared. Twice as many where the evaluation is improving, or leads alpha by `lmp_lead`.
    lmp_base = 42, 44 in 8..=96;
    lmp_slope = 10, 7 in 3..=20;
    lmp_lead = 8, 15 in 0..=60;
    futility_base = 32, 76 in 0..=200;
    futility_margin = 45, 50 in 20..=160;
    /// The centipawns that a history of 65,536 adds to the futility margin.
    futility_history = 242, 468 in 0..=900;
    capture_futility_base = 145, 197 in 40..=400;
    history_pruning_margin = 4000, 3576 in 500..=6000;
    quiet_see_margin = 18, 21 in 4..=50;
    noisy_see_margin = 92, 138 in 30..=160;
    quiescence_futility = 150, 205 in 30..=260;

    /// From this depth, internal iterative reduction (IIR) takes a ply off a node without a TT move.
    iir_depth = 4, 6 in 2..=14;
    /// How far from the root a check is extended, in 16ths of the root's depth.
    check_extension_reach = 0, 12 in 0..=32;
    singular_depth = 5, 7 in 4..=14;
    /// In 16ths of a centipawn for each ply of depth.
    singular_margin = 16, 20 in 6..=48;
    double_extension_margin = 15, 20 in 4..=50;
    /// How far below beta the evaluation lies where a TT move is extended without a test.
    shallow_singular_margin = 25, 40 in 0..=120;

    /// Late move reductions: the base, plus the slope x ln(depth) x ln(move number), and so on.
    lmr_base = 1114, 740 in 0..=1600;
    lmr_slope = 598, 522 in 300..=900;
    lmr_noisy = 1063, 1465 in 0..=2048;
    lmr_killer = 700, 662 in 0..=2048;
    /// For a man that leaves an attacked square.
    lmr_escape = 550, 760 in 0..=1536;
    lmr_tt_pv = 1374, 1692 in 0..=2048;
    lmr_check = 1030, 1328 in 0..=2048;
    lmr_cut_node = 1220, 1258 in 0..=2560;
    lmr_not_improving = 688, 703 in 0..=1536;
    lmr_tt_capture = 880, 762 in 0..=2048;
    lmr_cutoffs = 724, 757 in 0..=1536;
    /// For each centipawn of correction: where the evaluation is often wrong, look deeper.
    lmr_correction = 6, 4 in 0..=20;
    /// For a history of 1024.
    lmr_history = 158, 138 in 30..=260;
    /// A reduced move that beats alpha by this much is searched a ply deeper.
    deeper_margin = 43, 54 in 10..=100;

    history_bonus_slope = 325, 367 in 60..=500;
    history_malus_slope = 380, 418 in 60..=500;
    /// For a reduced move that is searched again.
    history_research_slope = 220, 228 in 0..=500;
    history_most = 2410, 2662 in 800..=4000;
    /// What a quiet move earns for each centipawn by which it raises the evaluation, beyond
    /// the usual gain.
    history_evaluation = 6 in 0..=20;
    history_usual_gain = 11, 7 in 0..=40;
    /// What a quiet move that no reply refutes earns, in 16ths of the bonus.
    history_unrefuted = 11, 14 in 0..=24;
    /// Brings a safe check forward, before the quiet moves are given up on.
    check_bonus = 16_213, 15_346 in 0..=24_000;
    /// For each centipawn that a piece is worth, if it leaves or enters the attack of a lesser man.
    lesser_attack = 20, 16 in 0..=50;

    /// The moves still expected of a game: these, and so many 16ths for each man on the board.
    time_moves = 12 in 8..=40;
    time_moves_per_man = 13 in 0..=20;
    /// The percentage of the increment spent at once. The rest builds a reserve against delays.
    time_increment = 88 in 40..=100;
    /// No iteration starts after this percentage of a move's share: the last takes the rest.
    time_last_start = 82 in 25..=120;
    /// Percentages: how much longer to think after a change of best move, and how much shorter
    /// where that move has taken all the nodes.
    time_instability = 97 in 20..=200;
    time_node_share = 122 in 40..=165;
    /// The fall in the score that doubles the time.
    time_score_drop = 46 in 30..=250;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Catalog;

    #[test]
    fn every_value_lies_within_its_range() {
        for mut params in ParamSets::default().0 {
            for tunable in TUNABLES {
                let value = *(tunable.field)(&mut params);
                let range = tunable.least..=tunable.most;
                assert!(range.contains(&value), "{}", tunable.name);
            }
        }
    }

    #[test]
    fn of_the_built_in_games_only_chess_takes_the_second_values() {
        let (catalog, [first, second]) = (Catalog::default(), ParamSets::default().0);
        for rules in catalog.games() {
            let expected = if rules.name() == "chess" {
                second
            } else {
                first
            };
            assert_eq!(Params::built_in(rules), expected, "{}", rules.name());
        }
        assert_ne!(first, second);
    }
}
