//! Where games start.

use crate::{Arena, mock};

const KINGS_AND_ROOKS: [&str; 2] = [
    "r10k/11p/12/12/12/12/P11/K10R w - - 0 1",
    "r10k/10p1/12/12/12/12/P11/K10R b - - 0 1",
];

/// Each game's last opening position. The engines resign at once.
fn starts(arena: &Arena, flags: &str) -> Vec<String> {
    let engines = ["a", "b"]
        .map(|name| mock(name, "resigns proto=cecp"))
        .join(" ");
    arena.text(&format!(
        "match {engines} --pgn out.pgn --overwrite {flags}"
    ));
    arena.games("out.pgn", |game| game.game().position().to_string())
}

#[test]
fn a_two_line_crlf_file_wraps_around() {
    let arena = Arena::new();
    arena.write("two.fen", KINGS_AND_ROOKS.join("\r\n") + "\r\n");
    let expected = [0, 0, 1, 1, 0, 0, 1, 1, 0, 0].map(|line| KINGS_AND_ROOKS[line]);
    assert_eq!(starts(&arena, "--openings two.fen --games 10"), expected);
}

#[test]
fn epd_operations_and_comments_are_passed_over() {
    let arena = Arena::new();
    let [first, second] = KINGS_AND_ROOKS;
    let epd = first.trim_end_matches(" 0 1");
    arena.write(
        "book",
        format!("\u{FEFF}# mine\n\n{epd} bm a3; id \"x\";\n\t{second} c0 \"y\";"),
    );
    assert_eq!(
        starts(&arena, "--openings book --games 3"),
        [first, first, second]
    );
}

#[test]
fn pgn_openings_are_cut_to_length() {
    let arena = Arena::new();
    arena.write(
        "book",
        "[Variant \"courier\"]\n\n1. a3 l6 2. a4 *\n\n1. Nc3 *",
    );
    let expected = [
        "rnebmkfwbenr/ppppppppppp1/11p/12/12/P11/1PPPPPPPPPPP/RNEBMKFWBENR w - - 0 2",
        "rnebmkfwbenr/pppppppppppp/12/12/12/2N9/PPPPPPPPPPPP/R1EBMKFWBENR b - - 1 1",
    ];
    assert_eq!(
        starts(&arena, "--openings book --opening-plies 2 --games 3")[1..],
        expected
    );
}

#[test]
fn random_openings_come_in_pairs_and_depend_on_the_seed_alone() {
    let arena = Arena::new();
    let first = starts(&arena, "--games 4");
    assert!(first[0] == first[1] && first[2] == first[3] && first[1] != first[2]);
    // The shard's judge has searched nothing before, unlike the whole match's.
    assert_eq!(starts(&arena, "--games 4 --shard 2/2"), first[2..]);
    assert!(
        starts(&arena, "--games 4 --seed 2")
            .iter()
            .all(|fen| !first.contains(fen))
    );
}

#[test]
fn a_bad_opening_is_refused_with_its_place() {
    let arena = Arena::new();
    let good = KINGS_AND_ROOKS[0];
    for (text, cause) in [
        ("\n# nothing\n", "book holds no opening"),
        (
            &format!("{good}\n4k3/8/8/8/8/8/P7/4K3 w"),
            "book: line 2: rank 8 has 8 squares",
        ),
        (
            "1R9k/R11/12/12/12/2p9/12/K11 b",
            "line 1: the game is already over (1-0 checkmate)",
        ),
        (
            "1. a3 *\n1. a4 *",
            "book: game 2, line 2: at 1. illegal move 'a4'",
        ),
        (
            "[Variant \"shatranj\"] 1. a3 *",
            "game 1 is shatranj, not courier",
        ),
    ] {
        arena.write("book", text);
        arena.refuses("match --openings book", cause);
    }
}
