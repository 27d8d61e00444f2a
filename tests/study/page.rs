//! The analysis page, as a file and in a browser.

use std::fs;
use std::process::{Command, Stdio};

use crate::analyse::MISSED_MATE;
use crate::common::{PATIENCE, Sandbox};

const MARKUP: &str = "</script><img src=x onerror=alert(1)><!-- &amp; @SCRIPT@";

/// The page of two games, with markup in a name, a tag and a comment of the first.
fn page(sandbox: &Sandbox) -> String {
    let first = MISSED_MATE
        .replace("\"A\"", &format!("\"{MARKUP}\""))
        .replace("risky", MARKUP);
    let second = "[Variant \"long-assize\"]\n[FEN \"7k/5p2/8/8/8/8/8/3QKR2 w\"]\n\n1. Rxf7 1-0";
    sandbox.write("in.pgn", format!("[Event \"{MARKUP}\"]\n{first}\n{second}"));
    sandbox.stdout(&["analyse", "in.pgn", "--nodes", "3000", "--html", "out.html"]);
    fs::read_to_string(sandbox.path().join("out.html")).unwrap()
}

#[test]
fn the_page_needs_no_other_file_and_holds_no_foreign_markup() {
    let page = page(&Sandbox::new());
    assert!(page.contains("default-src 'none'") && !page.contains("<link"));
    assert!(page.contains("img src=x") && !page.contains("<img"));
    assert_eq!(page.matches("</script>").count(), 2);
}

#[cfg(unix)]
fn is_root(sandbox: &Sandbox) -> bool {
    std::os::unix::fs::MetadataExt::uid(&sandbox.path().metadata().unwrap()) == 0
}

#[cfg(not(unix))]
fn is_root(_: &Sandbox) -> bool {
    false
}

#[test]
#[ignore = "needs chromium"]
fn the_page_works_in_chromium() {
    let sandbox = Sandbox::new();
    let reader = format!("<script>{}</script></body>", include_str!("reader.js"));
    let path = sandbox.write("read.html", page(&sandbox).replace("</body>", &reader));
    let mut chromium = Command::new("chromium");
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-sync",
        "--disable-background-networking",
        "--disable-component-update",
        "--dump-dom",
    ]);
    chromium.args(is_root(&sandbox).then_some("--no-sandbox"));
    chromium.arg(format!(
        "--user-data-dir={}",
        sandbox.path().join("profile").display()
    ));
    chromium.arg(path).stdin(Stdio::null());
    let run = assert_cmd::Command::from_std(chromium)
        .timeout(2 * PATIENCE)
        .assert();
    let dom = String::from_utf8(run.success().get_output().stdout.clone()).unwrap();

    let (_, seen) = dom
        .rsplit_once("<pre>")
        .expect("the reader's script ran to its end");
    let seen = seen.split_once("</pre>").unwrap().0;
    let seen = seen
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&amp;", "&");
    let expected = format!(
        "title: {MARKUP} – B
start: Start | a8 black tower | 8 men
right key: 1... Ra6?? | a6 black tower | 8 men
comment: {MARKUP}
arrows: 1, dots: 3, images: 0
next mistake: 2. Rd1?? | d1 white tower | 8 men
better line: 2. Rd1?? | e8 white tower | 8 men
left key: 2. Rd1?? | d1 white tower | 8 men
move list: 2... Rc6?? | c6 black tower | 8 men
board: 3. Rd8# | d8 white tower | 8 men
graph: Start | a8 black tower | 8 men
flipped: Start | l1 black tower | 8 men
second game: 1. Rxf7 | f7 white tower | 4 men
leaps: 2"
    );
    assert_eq!(seen, expected);
}
