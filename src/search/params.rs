//! Every tunable number of the search, declared once with the range that `laufer tune` may try.
//!
//! Margins are in centipawns and depths in plies. Reductions are in 1/`PLY` of a ply.

pub(super) const PLY: i32 = 1024;

/// One of the [`Params`], for a tuner to find by name.
#[cfg(feature = "host")]
pub(crate) struct Tunable {
    pub(crate) name: &'static str,
    pub(crate) least: i32,
    pub(crate) most: i32,
    pub(crate) field: fn(&mut Params) -> &mut i32,
}

macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $value:literal in $least:literal..=$most:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct Params {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Default for Params {
            fn default() -> Self {
                Self { $($name: $value,)* }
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
    aspiration_width = 9 in 4..=40;
    /// The 1024ths of an evaluation that are gone when the move rule is about to draw.
    move_rule_fade = 280 in 128..=896;
    /// The same in a game that has no move rule, when a count runs out.
    count_fade = 640 in 128..=1000;
    /// How much the correction histories count, in 65,536ths.
    correction_weight = 64 in 0..=500;

    rfp_margin = 52 in 15..=130;
    /// Added for each ply where the transposition table has the position.
    rfp_known = 12 in 0..=40;
    /// Taken off the margin where the evaluation is improving.
    rfp_improving = 57 in 0..=120;
    rfp_least = 18 in 0..=60;
    razor_margin = 224 in 60..=400;

    nmp_reduction = 3350 in 2048..=6144;
    nmp_depth_reduction = 255 in 64..=512;
    /// For each centipawn of lead over beta, up to three plies in all.
    nmp_lead_reduction = 10 in 0..=20;
    probcut_margin = 138 in 60..=400;

    /// A reduced move is searched a ply less where it has raised its opponent's evaluation by this,
    /// and two plies at twice this.
    hindsight_margin = 78 in 20..=250;

    /// The quiet moves that late move pruning lets through, in 16ths: the base, plus the slope x
    /// depth squared. Twice as many where the evaluation is improving, or leads alpha by `lmp_lead`.
    lmp_base = 42 in 8..=96;
    lmp_slope = 10 in 3..=20;
    lmp_lead = 8 in 0..=60;
    futility_base = 32 in 0..=200;
    futility_margin = 45 in 20..=160;
    /// The centipawns that a history of 65,536 adds to the futility margin.
    futility_history = 242 in 0..=900;
    capture_futility_base = 145 in 40..=400;
    history_pruning_margin = 4000 in 500..=6000;
    quiet_see_margin = 18 in 4..=50;
    noisy_see_margin = 92 in 30..=160;
    quiescence_futility = 150 in 30..=260;

    /// In 16ths of a centipawn for each ply of depth.
    singular_margin = 16 in 6..=48;
    double_extension_margin = 15 in 4..=50;
    /// How far below beta the evaluation lies where a TT move is extended without a test.
    shallow_singular_margin = 25 in 0..=120;

    /// Late move reductions: the base, plus the slope x ln(depth) x ln(move number), and so on.
    lmr_base = 1114 in 0..=1600;
    lmr_slope = 598 in 300..=900;
    lmr_noisy = 1063 in 0..=2048;
    lmr_killer = 700 in 0..=2048;
    /// For a man that leaves an attacked square.
    lmr_escape = 550 in 0..=1536;
    lmr_tt_pv = 1374 in 0..=2048;
    lmr_check = 1030 in 0..=2048;
    lmr_cut_node = 1220 in 0..=2560;
    lmr_not_improving = 688 in 0..=1536;
    lmr_tt_capture = 880 in 0..=2048;
    lmr_cutoffs = 724 in 0..=1536;
    /// For each centipawn of correction: where the evaluation is often wrong, look deeper.
    lmr_correction = 6 in 0..=20;
    /// For a history of 1024.
    lmr_history = 158 in 30..=260;
    /// A reduced move that beats alpha by this much is searched a ply deeper.
    deeper_margin = 43 in 10..=100;

    history_bonus_slope = 325 in 60..=500;
    history_malus_slope = 380 in 60..=500;
    /// For a reduced move that is searched again.
    history_research_slope = 220 in 0..=500;
    history_most = 2410 in 800..=4000;
    /// What a quiet move earns for each centipawn by which it raises the evaluation, beyond
    /// the usual gain.
    history_evaluation = 6 in 0..=20;
    history_usual_gain = 11 in 0..=40;
    /// What a quiet move that no reply refutes earns, in 16ths of the bonus.
    history_unrefuted = 11 in 0..=24;
    /// Brings a safe check forward, before the quiet moves are given up on.
    check_bonus = 16_213 in 0..=24_000;
    /// For each centipawn that a piece is worth, if it leaves or enters the attack of a lesser man.
    lesser_attack = 20 in 0..=50;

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

    #[test]
    fn every_value_lies_within_its_range() {
        for tunable in TUNABLES {
            let value = *(tunable.field)(&mut Params::default());
            assert!(
                (tunable.least..=tunable.most).contains(&value),
                "{}",
                tunable.name
            );
        }
    }
}
