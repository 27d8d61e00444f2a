//! Times the building of Courier tables on two threads: `cargo bench --bench tables`.

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait_timeout::ChildExt;

/// Every three-man table; then a four-man one that is nearly all won, one full of captures, and
/// one with long wins.
const BUILDS: [&str; 4] = ["--men 3", "KMvKF", "KRvKR", "KRvKN"];

/// The most memory that a running process has held so far, where Linux's `/proc` tells it.
fn peak_megabytes(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let peak = status.lines().find_map(|l| l.strip_prefix("VmHWM:"))?;
    let kilobytes: u64 = peak.trim_end_matches("kB").trim().parse().ok()?;
    Some(kilobytes / 1024)
}

fn main() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    for build in BUILDS {
        let started = Instant::now();
        let mut child = Command::new(env!("CARGO_BIN_EXE_laufer"))
            .args(["tables", "build", "--variant", "courier", "--threads", "2"])
            .args(build.split(' '))
            .arg("--dir")
            .arg(folder.path())
            .stdout(Stdio::null())
            .stderr(Stdio::inherit())
            .spawn()?;
        let mut peak = None;
        let status = loop {
            peak = peak.max(peak_megabytes(child.id()));
            if let Some(status) = child.wait_timeout(Duration::from_millis(10))? {
                break status;
            }
        };
        anyhow::ensure!(status.success(), "building {build} failed");
        let seconds = started.elapsed().as_secs_f64();
        let memory = peak.map_or(String::new(), |peak| format!("{peak:5} MB"));
        println!("{build:8} {seconds:6.2} s {memory}");
    }
    Ok(())
}
