//! SAN and PGN, through the public API.

mod import;
mod others;
mod round_trip;
mod streaming;

use std::collections::HashSet;

use laufer::notation::pgn::{self, Record};
use laufer::notation::{coordinate, san};
use laufer::{Catalog, Game, Position};

fn random_game<'r>(start: &Position<'r>, plies: usize, random: &mut fastrand::Rng) -> Game<'r> {
    let mut game = Game::new(start.clone());
    while game.moves().len() < plies && game.outcome().is_none() {
        let mv = random.choice(game.position().legal_moves()).unwrap();
        game.play(mv).unwrap();
    }
    game
}

/// Each game of `text` as coordinate moves, or its error.
fn replay(text: &str) -> Vec<String> {
    let show = |record: Record| {
        let (rules, game) = (record.start().rules(), record.game());
        let moves = game.moves().iter().map(|&mv| coordinate::write(rules, mv));
        moves.collect::<Vec<String>>().join(" ")
    };
    pgn::read(&Catalog::default(), text)
        .map(|game| game.map_or_else(|error| error.to_string(), show))
        .collect()
}

const ALBERS: &str = "r4k5r/p10p/12/12/12/12/P10P/R4K5R w KQkq - 0 1";
const DOUBLED: &str = "4k3/p7/8/8/8/4P3/4P3/4K3 w - - 0 1 e1";

#[test]
fn moves_are_spelled_as_the_rules_say() {
    let catalog = Catalog::default();
    let castles = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
    let queens = "6k1/8/8/8/Q7/8/8/Q2Q3K w - - 0 1";
    for (game, fen, mv, expected) in [
        ("chess", castles, "e1g1", "O-O"),
        ("chess", castles, "e1c1", "O-O-O"),
        ("chess", castles, "a1a8", "Rxa8+"),
        ("chess", queens, "a1d4", "Qa1d4"),
        ("chess", queens, "a4d4", "Q4d4"),
        ("chess", queens, "d1d4", "Qdd4"),
        ("chess", "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", "exd6"),
        ("albers-courier", ALBERS, "f1j1", "Kj1"),
        ("albers-courier", ALBERS, "f1c1", "Kc1"),
        ("long-assize", DOUBLED, "e1g1", "Kg1"),
        ("long-assize", DOUBLED, "e2e4", "e2e4"),
        ("long-assize", DOUBLED, "e3e4", "e3e4"),
        ("courier", "11k/R11/1R10/12/12/2p9/12/K11 w", "b6b8", "Rb8#"),
    ] {
        let position = catalog.get(game).unwrap().position(fen).unwrap();
        let mv = coordinate::read(&position, mv).unwrap();
        assert_eq!(san::write(&position, mv), expected);
        assert_eq!(san::read(&position, expected), Ok(mv));
    }
}

#[test]
fn a_refused_move_says_why() {
    let catalog = Catalog::default();
    let fen = "10k1/P11/12/12/12/12/11p/K1N1N7 w";
    let position = catalog.get("courier").unwrap().position(fen).unwrap();
    for (text, reason) in [
        ("Nd3", "it could be Ncd3 or Ned3"),
        ("Nd4", "no knight can go to d4"),
        ("Qd3", "Q is no piece of courier"),
        ("a8=R", "the pawn must become F"),
        ("Kb1=F", "it is no promotion"),
        ("O-O", "the king cannot castle on that side"),
        ("Nz9", "expected a move such as e3, Nc3 or b1c3"),
    ] {
        let error = san::read(&position, text).unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("illegal move '{text}': {reason}")
        );
    }
}

#[test]
fn every_move_has_a_spelling_of_its_own_that_reads_back() {
    let mut random = fastrand::Rng::with_seed(1);
    for rules in Catalog::default().games() {
        for position in random_game(&rules.start(), 300, &mut random).positions() {
            let mut seen = HashSet::new();
            for mv in position.legal_moves() {
                let text = san::write(position, mv);
                assert_eq!(san::read(position, &text), Ok(mv), "{text} in {position}");
                assert!(seen.insert(text));
            }
        }
    }
}

#[test]
fn a_game_that_black_starts_is_numbered_from_its_fen() {
    let catalog = Catalog::default();
    let fen = "10k1/12/12/12/12/12/11p/K1N1N7 b - - 0 7";
    let mut game = Game::new(catalog.get("courier").unwrap().position(fen).unwrap());
    for text in ["l2l1f", "c1d3"] {
        let mv = coordinate::read(game.position(), text).unwrap();
        game.play(mv).unwrap();
    }
    let tags = format!("[Variant \"courier\"]\n[FEN \"{fen}\"]\n[SetUp \"1\"]");
    let text = Record::new(&game).to_string();
    assert!(
        text.ends_with(&format!("{tags}\n\n7... l1=F 8. Ncd3 *\n\n")),
        "{text}"
    );
}

#[test]
fn users_text_stays_text() {
    let catalog = Catalog::default();
    let mut record = Record::new(&Game::new(catalog.get("chess").unwrap().start()));
    record.set_tag("White", "A \"]\n[Result \"1-0\"] \\");
    record.set_tag("FEN", "nonsense");
    record.set_tag("odd name\"]", "x");
    record.line.comment = "} 1. e4 {\n\n[Event \"x\"]\n".repeat(20);
    let text = record.to_string();
    let read: Vec<Record> = pgn::read(&catalog, &text).map(Result::unwrap).collect();
    assert_eq!(read.len(), 1);
    assert_eq!(read[0].tag("white"), Some("A \"] [Result \"1-0\"] \\"));
    assert_eq!((read[0].result(), read[0].line.moves.len()), ("*", 0));
    assert_eq!(
        read[0].line.comment,
        [") 1. e4 ( [Event \"x\"]"; 20].join(" ")
    );
}

#[test]
fn an_embedded_command_stays_on_one_line() {
    let catalog = Catalog::default();
    let mut record = Record::new(&Game::new(catalog.get("chess").unwrap().start()));
    for length in 60..80 {
        record.line.comment = "x".repeat(length) + " [%eval -0.92]";
        assert!(record.to_string().contains(" [%eval -0.92]}"));
    }
}

#[test]
fn loose_spellings_read_the_same() {
    for text in [
        "1. e4 e5 2. Nf3 *",
        "\u{FEFF}% note\r\n[Variant \"normal\"]\r\n\r\n1.e4 1...e5 2.Nf3!? +- 1-0 {done}",
        "; title\n[variant \"Standard\"][White \"A \"B\" C\"] 1 e2-e4 e7e5 ; so\n2 Ng1f3 ½–½",
        "[Event “x”]\n1. e4$1(1. d4 1-0)1… e5{a}{b}2. Nf3",
    ] {
        assert_eq!(replay(text), ["e2e4 e7e5 g1f3"], "{text}");
    }
}

#[test]
fn xboard_s_spellings_are_understood() {
    let catalog = Catalog::default();
    let text = "[Variant \"courier\"]\n[FEN \"r10k/11p/12/12/12/12/P11/K10R w 0 1\"]\n\n\
        {--------------\nr . . k\nwhite to play\n--------------}\n1. a3 {+0.29/5\n0.1} 1-0";
    let record = pgn::read(&catalog, text).next().unwrap().unwrap();
    assert_eq!(record.line.comment, "");
    assert_eq!(record.line.moves[0].comment, "+0.29/5 0.1");

    let albers = format!("[Variant \"albers-courier\"][FEN \"{ALBERS}\"]");
    let assize = format!("[Variant \"long-assize\"][FEN \"{DOUBLED}\"]");
    let lombard = "[Variant \"lombard\"][FEN \"4k3/p7/8/8/8/8/P7/4K3 w Ee 0 1\"]";
    let men = "[VariantMen \"K:K\"]";
    for (text, expected) in [
        (format!("{albers} O-O-O O-O"), "f1c1 f8j8"),
        (format!("{albers}{men} O-O-O Kc8"), "f1j1 f8c8"),
        (format!("{assize}{men} O-O"), "e1g1"),
        // The king may leap two squares or three, and XBoard has this name for the first.
        (format!("{lombard}{men} O-O-O O-O"), "e1c1 e8g8"),
        (format!("{lombard}{men} Kb1 Kh8"), "e1b1 e8h8"),
        // Only the later moves tell which of the two pawns went to e4.
        (format!("{assize}{men} e4 a6 e3"), "e3e4 a7a6 e2e3"),
        (format!("{assize}{men} e4 a6 Ke2"), "e2e4 a7a6 e1e2"),
    ] {
        assert_eq!(replay(&text), [expected], "{text}");
    }
    assert!(replay(&format!("{assize} e4"))[0].contains("it could be"));
    assert!(replay(&format!("{lombard} O-O-O"))[0].contains("it could be"));
}

#[test]
fn a_start_that_xboard_saved_keeps_its_waiting_piece() {
    let fen = "Q10k/2p6K1p/11P/12/12/12/4P7/12 w - - 0 1";
    let ini = format!("[game w]\ninherit = albers-courier\nstart = {fen} a8:2");
    let catalog = Catalog::from_ini(&ini).unwrap();
    let text = format!("[Variant \"w\"][VariantMen \"K:K\"][FEN \"{fen}\"] *");
    let record = pgn::read(&catalog, &text).next().unwrap().unwrap();
    assert_eq!(record.start().to_string(), format!("{fen} a8:2"));
}

#[test]
fn a_bad_game_is_named_and_the_next_is_read() {
    let deep = format!("1. e4 {}", "(1. e4 ".repeat(10_000));
    for (bad, cause) in [
        ("1. e4 Ke3 2. d4 *", "at 1... illegal move 'Ke3': no king"),
        ("1. e4 {open", "a comment is never closed"),
        ("1. e4 (1. d4 *", "a variation is never closed"),
        ("1. e4 ) *", "a variation is closed that"),
        ("1. e4 $256 *", "a glyph is not"),
        ("[White \"Smith 1. e4 *", "expected a tag"),
        (
            "[Variant \"curier\"] *",
            "unknown game 'curier'; the nearest",
        ),
        ("[FEN \"8/8 w\"] *", "bad FEN: the FEN has 2 ranks"),
        ("[Result \"1-0\"] 0-1", "the moves end in 0-1, but"),
        (
            "1. e4 -- 2. d4 *",
            "a null move can stand only in a variation",
        ),
        (
            "1. e4 (1. e3 f6 2. Qh5+ --) *",
            "a null move is played in check",
        ),
        ("1. N f3 *", "the letter N stands apart"),
        ("1. P-K4 P-K4 *", "at 1. illegal move 'P-K4'"),
        ("1. e4 is best here 2. d4 *", "at 1... illegal move 'is'"),
        (
            "[Variant \"chess\"][Variant \"shatranj\"] *",
            "there are two different Variant",
        ),
        (&deep, "variations nest past the limit of 64"),
    ] {
        let games = replay(&format!(
            "1. a3 *\n[Event \"b\"]\n{bad}\n[Event \"c\"]\n1. c3 *"
        ));
        assert_eq!((games.len(), &*games[0], &*games[2]), (3, "a2a3", "c2c3"));
        let expected = format!("game 2, line 3: {cause}");
        assert!(games[1].starts_with(&expected), "{}", games[1]);
    }
}

#[test]
fn a_game_without_a_variant_tag_can_be_given_its_rules() {
    let catalog = Catalog::default();
    let reader = pgn::read(&catalog, "1. l3 *").assuming(catalog.get("courier").unwrap());
    assert_eq!(
        reader
            .map(|game| game.unwrap().line.moves.len())
            .sum::<usize>(),
        1
    );
    let hint = "the moves would fit courier (read as chess: no Variant tag)";
    assert!(replay("1. l3 *")[0].ends_with(hint));
}

#[test]
fn a_saved_game_carries_its_rules() {
    let own = |rule: &str| Catalog::from_ini(&format!("[game own]\ninherit = chess\n{rule}"));
    let (catalog, changed) = (own("").unwrap(), own("stalemate = wins").unwrap());
    let saved = |name: &str| {
        let mut record = Record::new(&Game::new(catalog.get(name).unwrap().start()));
        record.pin_rules();
        record.to_string()
    };
    for name in ["chess", "own"] {
        let text = saved(name);
        let mut reader = pgn::read(&catalog, &text).assuming(catalog.get("courier").unwrap());
        assert_eq!(reader.next().unwrap().unwrap().start().rules().name(), name);
    }
    let error = pgn::read(&changed, &saved("own"))
        .next()
        .unwrap()
        .unwrap_err();
    assert!(error.to_string().contains("rules of own have changed"));
}

#[test]
fn a_name_is_suggested_only_if_it_is_close() {
    let catalog = Catalog::default();
    for (typed, nearest) in [
        ("curier", Some("courier")),
        ("albers", Some("albers-courier")),
        ("assize", Some("long-assize")),
        ("chses", Some("chess")),
        ("xiangqi", None),
        ("shogi", None),
        ("go", None),
    ] {
        let message = catalog.get(typed).unwrap_err().to_string();
        let named = message
            .split_once("the nearest is ")
            .map(|(_, name)| name.trim_matches('\''));
        assert_eq!(named, nearest, "{message}");
    }
}
