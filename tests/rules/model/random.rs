//! Random games and random positions, biased towards those where the rare rules apply.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::{At, Board, Man, Spec, forward};

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// From one to `most` different letters of `letters`.
fn some_of(rng: &mut Rng, letters: &str, most: usize) -> String {
    let count = rng.usize(1..=most);
    let chosen = rng.choose_multiple(letters.chars(), count);
    chosen.into_iter().collect()
}

fn movement(rng: &mut Rng) -> String {
    let slide = pick(rng, &["", "", "", "R", "B", "Q"]);
    // A step that the slide covers would disguise a bishop from the model's material rule.
    let jumps = if slide == "B" {
        "WDNAHCZG"
    } else {
        "WFDNAHCZGK"
    };
    match rng.u8(..6) {
        0 => pick(rng, &["N", "B", "R"]).to_owned(),
        _ => slide.to_owned() + &some_of(rng, jumps, 3),
    }
}

/// A move to each side where there is room, with rooks that need not be in the corners.
fn castling(rng: &mut Rng, files: i8) -> Vec<[i8; 4]> {
    let king = rng.i8(0..files);
    let mut moves = Vec::new();
    for (way, room) in [(-1, king), (1, files - 1 - king)] {
        if room >= 3 {
            let rook = rng.i8(3..=room);
            let king_to = rng.i8(2..rook);
            moves.push([0, king_to, rook, rng.i8(1..king_to)].map(|n| king + way * n));
        }
    }
    moves
}

impl Spec {
    pub fn random(rng: &mut Rng) -> Self {
        let (files, ranks) = (rng.i8(4..=12), rng.i8(4..=8));
        let letters = some_of(rng, "ABCDEFGHIJLMNOQSTUVWXYZ", 9) + "R";
        let mut spec = Self {
            name: "random",
            start: String::new(),
            files,
            ranks,
            pieces: letters.chars().map(|c| (c, movement(rng))).collect(),
            promotion: some_of(rng, &letters, 4),
            promotion_wait: pick(rng, &[0, 0, 1, 2, 3]),
            promoted_leap: rng.bool(),
            double_step: pick(rng, &["no", "yes", "leap"][..if ranks > 4 { 3 } else { 1 }]),
            en_passant: rng.u8(..4) > 0,
            castling: castling(rng, files),
            safe_to_rook: rng.bool(),
            check_ends_castling: rng.bool(),
            leaps: BTreeMap::new(),
            check_ends_leap: rng.bool(),
            stalemate: pick(rng, &["draws", "wins", "loses"]),
            baring: pick(rng, &["off", "wins", "wins unless answered"]),
            insufficient_material: rng.bool(),
            move_rule: pick(rng, &[None, Some(1), Some(5), Some(50)]),
        };
        for letter in letters.chars().chain(['K']) {
            let jumps = pick(rng, &["A", "D", "N", "AD", "AN", "ADN"]);
            let path = pick(rng, &["any", "safe", "empty and safe"]);
            let castles_two = spec.castling.iter().any(|c| c[0].abs_diff(c[1]) == 2);
            if rng.u8(..3) == 0 && !(letter == 'K' && castles_two && jumps.contains('D')) {
                spec.leaps.insert(letter, (jumps, path));
            }
        }
        spec.start = loop {
            let board = Board::random(&spec, rng);
            if board.is_possible() {
                break board.fen();
            }
        };
        spec
    }
}

impl<'s> Board<'s> {
    /// A sparse position. The side that is not to move may be in check.
    pub fn random(spec: &'s Spec, rng: &mut Rng) -> Self {
        let mut board = Self {
            spec,
            men: BTreeMap::new(),
            white_to_move: rng.bool(),
            castling: BTreeSet::new(),
            passed: None,
            quiet_plies: pick(rng, &[0, 0, 0, 7, 97, 137]),
            move_number: rng.u32(70..200),
        };
        for white in [true, false] {
            if rng.bool() {
                board.place_for_castling(white);
            }
        }
        let letters: Vec<char> = spec.pieces.keys().copied().collect();
        let room = spec.files * spec.ranks / 6;
        for white in [true, false] {
            while !(board.men.values()).any(|man| man.letter == 'K' && man.white == white) {
                board.place(rng, Man::new('K', white));
            }
            for _ in 0..pick(rng, &[1, 1, 2, 4, 8, 12]).min(room) {
                let piece = pick(rng, &letters);
                let letter = pick(rng, &['P', piece]);
                board.place(rng, Man::new(letter, white));
            }
        }
        for (at, man) in &mut board.men {
            man.may_leap = spec.leaps.contains_key(&man.letter) && rng.u8(..4) > 0;
            if at.1 == spec.home_rank(!man.white) && spec.promotion.contains(man.letter) {
                man.wait = rng.u8(..=spec.promotion_wait);
            }
        }
        board.forfeit_rights_if_checked();
        board
    }

    fn place_for_castling(&mut self, white: bool) {
        for (right, [king, _, rook, _]) in self.spec.castles(white) {
            self.men.insert(king, Man::new('K', white));
            self.men.insert(rook, Man::new('R', white));
            self.castling.insert(right);
        }
    }

    /// Tries one square. Pawns often stand where they can soon go two, take en passant or promote.
    fn place(&mut self, rng: &mut Rng, man: Man) {
        let last = self.spec.ranks - 1;
        let mut at: At = (rng.i8(0..self.spec.files), rng.i8(0..=last));
        if man.letter == 'P' {
            let advance = pick(rng, &[1, 1, last - 3, last - 1, at.1]).clamp(1, last - 1);
            at.1 = self.spec.home_rank(man.white) + advance * forward(man.white);
        }
        self.men.entry(at).or_insert(man);
    }
}
