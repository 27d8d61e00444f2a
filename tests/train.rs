//! Self-play, training and `EvalFile`, on a small game of the user's own.

mod common;

use std::fs;

use common::{Sandbox, Session};

const INI: &str =
    "[game small]\ninherit = shatranj\nboard = 6x6\nstart = rnqknr/pppppp/6/6/PPPPPP/RNQKNR w";
const SELFPLAY: &str = "selfplay --variant small --nodes 30";

fn words(command: &str) -> Vec<&str> {
    command.split(' ').collect()
}

fn selfplay(sandbox: &Sandbox, flags: &str) -> String {
    sandbox.stdout(&words(&format!("{SELFPLAY} {flags}")))
}

fn refused_selfplay(sandbox: &Sandbox, flags: &str) -> String {
    sandbox.refusal(&words(&format!("{SELFPLAY} {flags}")))
}

fn read(sandbox: &Sandbox, name: &str) -> Vec<u8> {
    fs::read(sandbox.path().join(name)).unwrap()
}

/// The games and the positions of a summary line.
fn totals(summary: &str) -> (u32, u32) {
    let words = words(summary);
    (words[1].parse().unwrap(), words[3].parse().unwrap())
}

#[test]
fn an_interrupted_run_resumes_to_the_same_file() {
    let sandbox = Sandbox::with_ini(INI);
    selfplay(&sandbox, "--out whole --games 8 --threads 1");
    let whole = read(&sandbox, "whole");
    sandbox.write("torn", &whole[..whole.len() / 2]);
    selfplay(&sandbox, "--out torn --games 8 --threads 1 --resume");
    assert_eq!(read(&sandbox, "torn"), whole);

    for (flags, cause) in [("", "--resume"), (" --resume --seed 2", "--seed 1")] {
        assert!(refused_selfplay(&sandbox, &format!("--out whole{flags}")).contains(cause));
    }
    assert_eq!(read(&sandbox, "whole"), whole);
}

#[test]
fn shards_and_threads_play_the_same_games() {
    let sandbox = Sandbox::with_ini(INI);
    let whole = totals(&selfplay(&sandbox, "--out whole --games 9 --threads 3"));
    let [first, second] = [1, 2].map(|n| {
        totals(&selfplay(
            &sandbox,
            &format!("--out {n} --games 9 --shard {n}/2"),
        ))
    });
    assert_eq!((first.0, second.0), (5, 4));
    assert_eq!(first.1 + second.1, whole.1);
}

#[test]
fn middlegames_are_broken_off_and_learnt_from_beside_whole_games() {
    let sandbox = Sandbox::with_ini(INI);
    let [long, short] = [8, 16].map(|men| {
        let summary = selfplay(&sandbox, &format!("--out {men} --games 20 --down-to {men}"));
        assert!(summary.contains("20 middlegames"), "{summary}");
        totals(&summary).1
    });
    assert!(0 < short && short < long, "{short} and {long} positions");

    for (flags, cause) in [
        ("16 --resume", "--down-to 16"),
        ("16 --resume --down-to 8", "--down-to 16 (now 8)"),
        ("none --down-to 24", "under the 24 men"),
    ] {
        let message = refused_selfplay(&sandbox, &format!("--out {flags}"));
        assert!(message.contains(cause), "{message}");
    }
    assert!(!sandbox.path().join("none").exists());

    // With no results, they leave the chances as whole games alone would fit them.
    selfplay(&sandbox, "--out whole --games 20 --seed 2");
    let train = |games: &str, out: &str| {
        let flags = "--width 32 --epochs 1 --rate 0";
        let output = sandbox.stdout(&words(&format!("train {games} {flags} --out {out}")));
        let positions: u32 = words(&output)[1].parse().unwrap();
        (positions, read(&sandbox, out))
    };
    let (alone, beside) = (train("whole", "alone"), train("whole 16", "beside"));
    assert!(alone.0 < beside.0 && alone.1 == beside.1);
}

#[test]
fn endings_start_with_few_men_and_have_results() {
    let sandbox = Sandbox::with_ini(INI);
    let summary = selfplay(&sandbox, "--out endings --games 12 --up-to 10");
    let results = words(summary.trim()).split_off(6);
    let results = results.iter().map(|word| word[1..].parse::<u32>().unwrap());
    assert_eq!(results.sum::<u32>(), 12, "{summary}");

    let file = read(&sandbox, "endings");
    let (mut rest, mut frames) = (&file[12..], Vec::new());
    while let Some(length) = rest.first_chunk().copied().map(u32::from_le_bytes) {
        frames.push(&rest.split_off(..12 + length as usize).unwrap()[12..]);
    }
    assert_eq!(frames.len(), 13);
    for game in &frames[1..] {
        let board = game[5..].iter().take_while(|&&byte| byte != b' ');
        let men = board.filter(|byte| byte.is_ascii_alphabetic()).count();
        assert!((4..=10).contains(&men), "{men} men");
    }

    for (flags, cause) in [
        ("endings --resume", "--up-to 10"),
        ("none --up-to 24", "under the 24 men"),
        ("none --up-to 10 --down-to 5", "cannot be used with"),
    ] {
        let message = refused_selfplay(&sandbox, &format!("--out {flags}"));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn damaged_or_foreign_games_are_refused_and_kept() {
    let sandbox = Sandbox::with_ini(INI);
    selfplay(&sandbox, "--out games --games 3");
    let whole = read(&sandbox, "games");
    for at in [0, 8, 13, 30, whole.len() / 2, whole.len() - 1] {
        let mut damaged = whole.clone();
        damaged[at] ^= 1;
        sandbox.write("bad", &damaged);
        assert!(
            sandbox
                .refusal(&words("train bad --out net"))
                .contains("bad"),
            "byte {at}"
        );
        sandbox.refusal(&words(
            "selfplay --variant small --nodes 30 --out bad --resume",
        ));
        assert_eq!(read(&sandbox, "bad"), damaged);
    }
    sandbox.write("engine.ini", format!("{INI}\nstalemate = draws"));
    assert!(
        sandbox
            .refusal(&words("train games --out net"))
            .contains("rules of small have changed")
    );
}

#[test]
fn the_zeros_of_a_power_cut_cost_no_whole_game() {
    let sandbox = Sandbox::with_ini(INI);
    selfplay(&sandbox, "--out whole --games 5 --threads 1");
    let whole = read(&sandbox, "whole");
    let positions = |name: &str| {
        let output = sandbox.stdout(&words(&format!("train {name} --out {name}.net --width 32")));
        output.lines().next().unwrap().to_owned()
    };
    sandbox.write("padded", [&whole[..], &[0; 4096]].concat());
    assert_eq!(positions("padded"), positions("whole"));
    for length in [0, whole.len() / 2, whole.len() - 3, whole.len()] {
        sandbox.write("cut", [&whole[..length], &[0; 4096]].concat());
        selfplay(&sandbox, "--out cut --games 5 --threads 1 --resume");
        assert_eq!(read(&sandbox, "cut"), whole, "{length}");
    }
}

#[test]
fn repeated_games_count_once_and_too_few_get_a_warning() {
    let sandbox = Sandbox::with_ini(INI);
    selfplay(&sandbox, "--out few --games 3 --threads 1");
    selfplay(&sandbox, "--out more --games 5 --threads 1");
    let notes = |flags: &str| {
        let run = sandbox
            .run(&words(&format!("train --threads 1 {flags}")))
            .success();
        String::from_utf8_lossy(&run.get_output().stderr).into_owned()
    };
    let once = notes("more --width 32 --out once");
    assert!(once.contains("5 games are too few") && once.contains("needs 10000 games"));
    let twice = notes("few more --width 32 --out twice");
    assert!(
        twice.contains("more: 3 of its 5 games were read before"),
        "{twice}"
    );
    assert_eq!(read(&sandbox, "twice"), read(&sandbox, "once"));
    assert_eq!(notes("more --from once --out tuned"), "");
}

#[test]
fn games_are_resumed_only_with_the_same_network() {
    let sandbox = Sandbox::with_ini(INI);
    selfplay(&sandbox, "--out games --games 3");
    for seed in [1, 2] {
        sandbox.stdout(&words(&format!(
            "train games --width 32 --seed {seed} --out {seed}.net"
        )));
    }
    selfplay(&sandbox, "--out next --games 1 --network 1.net");
    for flags in ["games --network 1.net", "next --network 2.net", "next"] {
        let command = format!("selfplay --variant small --nodes 30 --resume --out {flags}");
        let message = sandbox.refusal(&words(&command));
        assert!(message.contains("it was begun with --network"), "{message}");
    }
    sandbox.write("renamed.net", read(&sandbox, "1.net"));
    let summary = selfplay(
        &sandbox,
        "--out next --games 2 --network renamed.net --resume",
    );
    assert_eq!(totals(&summary).0, 2);
}

fn held_out_losses(output: &str) -> Vec<f64> {
    output
        .lines()
        .filter_map(|line| line.split_once("held out ")?.1.parse().ok())
        .collect()
}

#[test]
fn a_trained_network_learns_and_plays() {
    let sandbox = Sandbox::with_ini(INI);
    selfplay(&sandbox, "--out games --games 300");
    let output = sandbox.stdout(&words(
        "train games --out net --width 32 --epochs 60 --rate 0.02",
    ));
    let losses = held_out_losses(&output);
    assert!(
        losses.len() == 60 && losses[59] < losses[0] / 2.0,
        "{output}"
    );
    let fitted = sandbox.stdout(&words("train games --classical --out weights --epochs 2"));
    assert_eq!(held_out_losses(&fitted).len(), 2);
    assert!(read(&sandbox, "weights").starts_with(b"MATERIAL = [("));

    let mut damaged = read(&sandbox, "net");
    damaged[1000] ^= 1;
    sandbox.write("damaged", damaged);
    let mut engine = Session::start_in(sandbox, &["--variant", "small"]);
    let mut score_after = |commands: &str| -> (i32, String) {
        engine.send(&format!(
            "{commands}; ucinewgame; position fen 1nqkn1/pppppp/6/6/PPPPPP/RNQKNR w; go depth 2"
        ));
        let output = engine.read_until("bestmove").join("\n");
        let score = output
            .rsplit_once("score cp ")
            .unwrap()
            .1
            .split(' ')
            .next()
            .unwrap();
        (score.parse().unwrap(), output)
    };
    let (by_hand, _) = score_after("isready");
    let (by_network, _) = score_after("setoption name EvalFile value net");
    assert!(by_network > 200 && by_network != by_hand, "{by_network}");
    let (unchanged, output) = score_after("setoption name EvalFile value damaged");
    assert!(
        unchanged == by_network && output.contains("checksum"),
        "{output}"
    );
    assert_eq!(
        score_after("setoption name Use Network value false").0,
        by_hand
    );

    engine.send(
        "setoption name Use Network value true; setoption name UCI_Variant value chess; go depth 2",
    );
    let output = engine.read_until("bestmove").join("\n");
    assert!(
        output.contains("refused for chess") && !output.contains("0000"),
        "{output}"
    );
}

#[test]
fn an_anchor_keeps_a_network_near_its_start() {
    let sandbox = Sandbox::with_ini(INI);
    selfplay(&sandbox, "--out games --games 10");
    sandbox.stdout(&words("train games --width 32 --out start"));
    let weights = |name: &str| -> Vec<i32> {
        let bytes = read(&sandbox, name);
        let pairs = bytes[24..bytes.len() / 2].as_chunks().0.iter();
        pairs.map(|&pair| i16::from_le_bytes(pair).into()).collect()
    };
    let [free, anchored] = [0, 100].map(|anchor| -> i32 {
        let flags = format!("--epochs 300 --rate 0.01 --decay 0 --anchor {anchor} --out {anchor}");
        sandbox.stdout(&words(&format!("train games --from start {flags}")));
        let pairs = weights("start")
            .into_iter()
            .zip(weights(&anchor.to_string()));
        pairs.map(|(then, now)| (now - then).abs()).sum()
    });
    assert!(0 < anchored && anchored < free / 2, "{anchored} of {free}");
    let message = sandbox.refusal(&words("train games --anchor 5 --out none"));
    assert!(message.contains("--from"), "{message}");
}

#[test]
fn a_kindred_game_teaches_a_network_but_does_not_measure_it() {
    let kin = "[game kin]\ninherit = small\nstalemate = draws";
    let stranger = "[game stranger]\ninherit = small\nbaring = off";
    let sandbox = Sandbox::with_ini([INI, kin, stranger].join("\n"));
    for game in ["small", "kin", "stranger"] {
        let flags = format!("--variant {game} --nodes 30 --games 40 --out {game}");
        sandbox.stdout(&words(&format!("selfplay {flags}")));
    }
    let [alone, both] = [("small", "alone"), ("small kin --kin", "both")].map(|(games, out)| {
        let output = sandbox.stdout(&words(&format!("train {games} --width 32 --out {out}")));
        assert!(output.starts_with("small: "), "{output}");
        let [positions, held_out] = [1, 4].map(|at| words(&output)[at].parse::<u32>().unwrap());
        let mut weights = read(&sandbox, out);
        let chances = weights.split_off(weights.len() - 36)[..32].to_vec();
        (positions, weights, (held_out, chances))
    });
    assert!(both.0 > alone.0 && both.1 != alone.1);
    assert_eq!(both.2, alone.2);

    for (games, cause) in [
        ("small kin", "give --kin"),
        ("small stranger --kin", "baring differ"),
    ] {
        let message = sandbox.refusal(&words(&format!("train {games} --out none")));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn killed_training_resumes_to_the_same_network() {
    let sandbox = Sandbox::with_ini(INI);
    selfplay(&sandbox, "--out games --games 40");
    let train =
        |rest: &str| format!("train games --width 32 --epochs 150 --threads 1 --out {rest}");
    sandbox.stdout(&words(&train("whole")));

    let mut command = sandbox.command(env!("CARGO_BIN_EXE_laufer"));
    let mut child = command
        .args(words(&train("cut")))
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let reader = std::io::BufReader::new(child.stdout.take().unwrap());
    assert!(
        std::io::BufRead::lines(reader)
            .nth(1)
            .unwrap()
            .unwrap()
            .starts_with("epoch 1/")
    );
    child.kill().unwrap();
    child.wait().unwrap();

    assert!(sandbox.refusal(&words(&train("cut"))).contains("--resume"));
    selfplay(&sandbox, "--out others --games 2 --seed 2");
    for (command, difference) in [
        (train("cut --resume --seed 2"), "--seed 1 (now 2)"),
        (train("cut --resume others"), "GAMES 40 of"),
        (
            train("cut --resume").replace("--width 32", "--from whole"),
            "--from none (now of",
        ),
    ] {
        let message = sandbox.refusal(&words(&command));
        assert!(
            message.contains(&format!("it was begun with {difference}")),
            "{message}"
        );
    }
    assert!(
        !sandbox
            .stdout(&words(&train("cut --resume")))
            .contains("epoch 1/")
    );
    assert_eq!(read(&sandbox, "cut"), read(&sandbox, "whole"));
}

#[test]
fn the_loss_is_drawn_and_games_may_come_through_a_pipe() {
    let sandbox = Sandbox::with_ini(INI);
    selfplay(&sandbox, "--out games --games 40");
    let train = "--width 32 --epochs 3 --threads 1 --out";
    sandbox.stdout(&words(&format!("train games --curve loss.svg {train} 1")));
    let svg = String::from_utf8(read(&sandbox, "loss.svg")).unwrap();
    let lines = svg.split("points=\"").skip(1);
    let points = lines.map(|line| line.split('"').next().unwrap().matches(',').count());
    assert_eq!(points.collect::<Vec<_>>(), [3, 4], "{svg}");

    if cfg!(unix) {
        let pipe = format!("cat games | \"$0\" train /dev/stdin {train} 2");
        let mut shell = sandbox.command("sh");
        let run = shell.args(["-c", &pipe, common::LAUFER]).output().unwrap();
        assert!(run.status.success());
        assert_eq!(read(&sandbox, "2"), read(&sandbox, "1"));
    }
}

#[test]
fn learning_goes_round_by_round_and_keeps_only_a_better_network() {
    let sandbox = Sandbox::with_ini(INI);
    let learn = "learn --variant small --hours 0.0001 --threads 1 --rounds";
    let first = sandbox.stdout(&words(&format!("{learn} 1 --nodes 20")));
    for (flags, cause) in [("", "--resume"), (" --resume --seed 2", "--seed 1 (now 2)")] {
        let message = sandbox.refusal(&words(&format!("{learn} 1{flags}")));
        assert!(message.contains(cause), "{message}");
    }
    let second = sandbox.stdout(&words(&format!("{learn} 2 --resume")));

    let mut best = None;
    let rounds = (first.lines().chain(second.lines())).filter(|line| line.starts_with("round"));
    assert_eq!(rounds.clone().count(), 3);
    for (number, line) in (1..).zip(rounds) {
        assert!(line.starts_with(&format!("round {number}: ")), "{line}");
        if line.ends_with(": kept") {
            best = Some(read(&sandbox, &format!("small.learn/round-{number}.net")));
        }
    }
    assert!(fs::read(sandbox.path().join("small.learn/best.net")).ok() == best);
}

#[test]
fn a_mature_network_learns_from_middlegames_and_deeper_endings_too() {
    let sandbox = Sandbox::with_ini(INI);
    selfplay(&sandbox, "--out games --games 10");
    sandbox.stdout(&words("train games --width 32 --epochs 1 --out net"));
    let learn = "learn --variant small --hours 0.00001 --rounds 1 --from net";
    for nodes in [299, 300] {
        sandbox.stdout(&words(&format!("{learn} --nodes {nodes} --out {nodes}")));
    }
    for (part, setting) in [("middle", r#""down_to":11"#), ("ending", r#""up_to":10"#)] {
        let games = read(&sandbox, &format!("300/round-1.{part}.games"));
        assert!(String::from_utf8_lossy(&games).contains(setting), "{part}");
        let young = sandbox.path().join(format!("299/round-1.{part}.games"));
        assert!(!young.exists());
    }
    assert!(read(&sandbox, "300/round-1.net") != read(&sandbox, "net"));
}

#[test]
fn learning_names_a_file_of_games_that_has_gone() {
    let sandbox = Sandbox::with_ini(INI);
    let learn = "learn --variant small --hours 0.00001 --rounds 1";
    sandbox.stdout(&words(&format!("{learn} --nodes 20")));
    fs::remove_file(sandbox.path().join("small.learn/round-1.games")).unwrap();
    let message = sandbox.refusal(&words(&format!("{learn} --resume")));
    assert!(message.contains("round-1.games"), "{message}");
}

#[test]
fn learning_overwrites_no_other_files() {
    let sandbox = Sandbox::with_ini(INI);
    fs::create_dir(sandbox.path().join("nets")).unwrap();
    sandbox.write("nets/round-1.net", "mine");
    for flags in ["", " --resume"] {
        let learn = format!("learn --variant small --hours 0.0001 --out nets{flags}");
        assert!(
            sandbox
                .refusal(&words(&learn))
                .contains("holds round-1.net")
        );
    }
    assert_eq!(read(&sandbox, "nets/round-1.net"), b"mine");
    assert!(!sandbox.path().join("nets/learn.json").exists());
}

#[test]
fn networks_are_averaged_grown_and_taught_by_trees() {
    let sandbox = Sandbox::with_ini(INI);
    selfplay(&sandbox, "--out games --games 10");
    let train = |flags: &str| {
        sandbox.stdout(&words(&format!(
            "train games --threads 1 --epochs 1 --out net {flags}"
        )));
        let network = read(&sandbox, "net");
        fs::remove_file(sandbox.path().join("net")).unwrap();
        network
    };
    let word = |network: &[u8], at: usize| i16::from_le_bytes([network[at], network[at + 1]]);
    let (width, weight) = (20, 24 + 2 * 32 * 7);
    assert_eq!(word(&train("--rate 0"), width), 192);
    let [a, b] = [1, 2].map(|seed| train(&format!("--width 32 --seed {seed}")));
    sandbox.write("a", &a);
    sandbox.write("b", &b);
    let mean = train("--from a --from b --rate 0");
    for at in (weight..weight + 64).step_by(2) {
        assert!((2 * word(&mean, at) - word(&a, at) - word(&b, at)).abs() <= 1);
    }
    sandbox.write("wide", train("--from a --width 64"));
    assert_eq!(word(&read(&sandbox, "wide"), width), 64);
    let shrink = words("train games --from wide --width 32 --out net");
    assert!(sandbox.refusal(&shrink).contains("can only grow"));

    let trees = "--from a --rate 0.5 --tree-nodes 300 --tree-depth 1";
    assert!(train(trees) == train(trees) && train(trees) != train("--from a --rate 0.5"));
}
