//! Criterion benches of the rules: moves, perft and FEN.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use laufer::{Catalog, Position, perft};

const MIDDLEGAME: &str = "r4k5r/1P4m3P1/3e2w5/b4F5B/2N6n2/5WE5/1p3M4p1/R4K5R w - - 0 1";

fn perft_of_each_game(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("perft 4");
    for rules in Catalog::default().games() {
        let start = rules.start();
        group.throughput(Throughput::Elements(perft(&start, 4)));
        group.bench_function(rules.name(), |b| b.iter(|| perft(black_box(&start), 4)));
    }
    group.finish();
}

fn one_position(criterion: &mut Criterion) {
    let catalog = Catalog::default();
    let rules = catalog.get("courier").expect("a built-in game");
    let position: Position = rules.position(MIDDLEGAME).expect("a valid FEN");
    let moves = position.legal_moves();
    let mut group = criterion.benchmark_group("courier middlegame");
    group.bench_function("list the moves", |b| {
        b.iter(|| black_box(&position).legal_moves());
    });
    group.bench_function("check and play every move", |b| {
        b.iter(|| {
            for &mv in &moves {
                black_box(position.try_play(mv));
            }
        });
    });
    group.bench_function("find the outcome", |b| {
        b.iter(|| black_box(&position).outcome());
    });
    group.bench_function("read the FEN", |b| {
        b.iter(|| rules.position(black_box(MIDDLEGAME)));
    });
    group.finish();
    criterion.bench_function("compile the built-in games", |b| b.iter(Catalog::default));
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(std::time::Duration::from_millis(300))
        .measurement_time(std::time::Duration::from_secs(1))
        .sample_size(20);
    targets = perft_of_each_game, one_position
}
criterion_main!(benches);
