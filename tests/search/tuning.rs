//! `laufer tune`

use std::fs;

use crate::common::Sandbox;

const TUNE: &str =
    "tune --variant chess --tc 1+0.05 --speed 10000 --threads 1 --games 8 --only lmr,time";

fn run(sandbox: &Sandbox, flags: &str) -> Result<String, String> {
    let output = sandbox
        .command(crate::common::LAUFER)
        .args(flags.split(' '))
        .output()
        .unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() {
        Ok(stdout)
    } else {
        Err(stderr)
    }
}

#[test]
fn an_interrupted_run_ends_as_a_whole_one_does() {
    let sandbox = Sandbox::new();
    let values = run(&sandbox, &format!("{TUNE} --out whole")).unwrap();
    let has_moved =
        |line: &&str| !line.ends_with(&format!(" {})", line.split(' ').nth(2).unwrap()));
    let moved: Vec<&str> = values.lines().filter(has_moved).collect();
    assert!(!moved.is_empty(), "{values}");
    assert!(
        moved
            .iter()
            .all(|line| line.starts_with("lmr") || line.starts_with("time"))
    );

    let whole = fs::read(sandbox.path().join("whole")).unwrap();
    sandbox.write("torn", [&whole[..whole.len() - 30], &[0; 100]].concat());
    let refusal = |flags: &str| run(&sandbox, &format!("{TUNE} --out torn{flags}")).unwrap_err();
    assert!(refusal("").contains("give --resume"));
    assert!(refusal(" --resume --seed 2").contains("another --seed"));
    assert_eq!(
        run(&sandbox, &format!("{TUNE} --out torn --resume")),
        Ok(values)
    );
    assert_eq!(fs::read(sandbox.path().join("torn")).unwrap(), whole);
}

#[test]
fn shards_are_summed_up_and_checked() {
    let sandbox = Sandbox::new();
    let value = |report: &str| -> f64 {
        let (_, rest) = report.split_once("lmr_base = ").unwrap();
        rest.split(' ').next().unwrap().parse().unwrap()
    };
    let [one, two] =
        [1, 2].map(|n| value(&run(&sandbox, &format!("{TUNE} --shard {n}/2 --out {n}")).unwrap()));
    let report = run(&sandbox, "tune 1 2 --tc 1+0.05 --speed 10000 --check 2").unwrap();
    assert!(
        (value(&report) - one.midpoint(two)).abs() <= 1.0,
        "{report}"
    );
    assert!(report.contains("against the built-in values, in 2 games"));
}

#[test]
fn only_different_shards_of_one_run_have_a_mean() {
    let sandbox = Sandbox::new();
    run(&sandbox, &format!("{TUNE} --shard 1/4 --out one")).unwrap();
    let one = fs::read_to_string(sandbox.path().join("one")).unwrap();
    let other = one.replace("\"pair\":0", "\"pair\":1");
    for (text, cause) in [
        (one.clone(), "two repeats games of one"),
        (other.replace("chess", "shatranj"), "another --variant"),
        (other.replace("1+0.05", "2+0.05"), "another --tc"),
        (other.replace("\"seed\":1", "\"seed\":2"), "another --seed"),
        (
            other.replace("\"pairs\":1", "\"pairs\":9"),
            "another --games",
        ),
    ] {
        sandbox.write("two", text);
        let message = run(&sandbox, "tune one two").unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
    sandbox.write("two", other.replace("\"pairs\":1", "\"pairs\":2"));
    let output = sandbox.run(&["tune", "one", "two"]).success();
    let notes = String::from_utf8_lossy(&output.get_output().stderr);
    assert!(notes.contains("two has only 2 of its 4 games"), "{notes}");
}

#[test]
fn a_wrong_name_value_or_file_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("notes", "lmr_base = 3\n");
    for (flags, cause) in [
        ("--set lmr_bse=3", "'lmr_base'"),
        ("--set lmr_base=-1", "lmr_base goes from 0 to"),
        ("--only nothing --out new", "unknown parameter 'nothing'"),
        ("notes", "no file from `laufer tune`"),
    ] {
        let message = run(&sandbox, &format!("tune {flags}")).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}
