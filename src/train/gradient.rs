//! The network's error on a batch of samples, and its gradient.

use multiversion::multiversion;

use super::inputs::{Sample, Samples};
use super::parameters::{Shape, add};
use crate::board::SQUARES;
use crate::eval::nnue::network::{LANES, MAX_WIDTH, SCALE};

/// The hidden values that are summed at once: as many as stay in registers.
const WIDE: usize = 2 * LANES;

/// Where a gradient is summed, and the `Recipe::calm` that weighs each sample in it.
pub(super) struct Gradient<'a> {
    pub(super) sums: &'a mut [f32],
    pub(super) calm: f32,
}

/// The summed squared error of the `folded` network on `batch`. The gradient of the cross-entropy,
/// which neglects lopsided positions less, is added to `gradient` if that is given.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
pub(super) fn error(
    shape: Shape,
    folded: &[f32],
    samples: &Samples,
    batch: &[Sample],
    mut gradient: Option<Gradient<'_>>,
) -> f64 {
    // Fetching the whole batch first lets the cache misses overlap.
    let mut gathered: Vec<u16> = Vec::new();
    for sample in batch {
        gathered.extend_from_slice(samples.inputs(sample));
    }
    let (mut unread, mut total) = (gathered.as_slice(), 0.0);
    let (mut hidden, mut mirrored) = ([[0.0; MAX_WIDTH]; 2], [0; SQUARES]);
    for sample in batch {
        let (own, output) = (&unread[..sample.len()], usize::from(sample.output));
        unread = &unread[own.len()..];
        let mirrored = &mut mirrored[..sample.men.into()];
        for (other, &input) in mirrored.iter_mut().zip(own) {
            *other = samples.encoding.other_side(sample)[usize::from(input)];
        }
        let inputs = [own, mirrored];

        let mut evaluation = folded[shape.output_bias(output)];
        for side in 0..2 {
            evaluation += forward(
                shape,
                folded,
                inputs[side],
                shape.output_row(output, side).start,
                &mut hidden[side],
            );
        }
        let unit = sample.centipawns_per_unit(evaluation);
        let expected = samples.encoding.sigmoid.expectation(unit * evaluation);
        let [least, most] = sample.target;
        let miss = expected - expected.clamp(least, most);
        total += f64::from(miss * miss);

        if let Some(Gradient { sums, calm }) = gradient.as_mut().filter(|_| miss != 0.0) {
            let slope = sample.weight(*calm) * miss * unit / SCALE as f32;
            sums[shape.output_bias(output)] += slope;
            for side in 0..2 {
                backward(
                    shape,
                    folded,
                    inputs[side],
                    shape.output_row(output, side).start,
                    &mut hidden[side],
                    slope,
                    sums,
                );
            }
        }
    }
    total
}

#[inline(always)]
fn lanes<const N: usize>(values: &[f32], at: usize) -> [f32; N] {
    *values[at..].first_chunk().expect("rows are whole")
}

/// Fills one side's clipped hidden layer, and returns its share of the output.
#[inline(always)]
fn forward(
    shape: Shape,
    folded: &[f32],
    inputs: &[u16],
    output_row: usize,
    hidden: &mut [f32],
) -> f32 {
    let wide = shape.width - shape.width % WIDE;
    for offset in (0..wide).step_by(WIDE) {
        activate::<WIDE>(shape, &folded[offset..], inputs, &mut hidden[offset..]);
    }
    if wide < shape.width {
        activate::<LANES>(shape, &folded[wide..], inputs, &mut hidden[wide..]);
    }
    let mut shares = [0.0; LANES];
    for offset in (0..shape.width).step_by(LANES) {
        let clipped: [f32; LANES] = lanes(hidden, offset);
        let weights: [f32; LANES] = lanes(folded, output_row + offset);
        for lane in 0..LANES {
            shares[lane] += clipped[lane] * clipped[lane] * weights[lane];
        }
    }
    shares.iter().sum()
}

/// The first `N` hidden values.
#[inline(always)]
fn activate<const N: usize>(shape: Shape, folded: &[f32], inputs: &[u16], hidden: &mut [f32]) {
    let mut sums: [f32; N] = lanes(folded, shape.hidden_biases().start);
    for &input in inputs {
        add(&mut sums, &folded[usize::from(input) * shape.width..][..N]);
    }
    for (hidden, sum) in hidden[..N].iter_mut().zip(sums) {
        *hidden = sum.clamp(0.0, 1.0);
    }
}

#[inline(always)]
fn backward(
    shape: Shape,
    folded: &[f32],
    inputs: &[u16],
    output_row: usize,
    hidden: &mut [f32],
    slope: f32,
    gradient: &mut [f32],
) {
    let (hidden, row) = (
        &mut hidden[..shape.width],
        output_row..output_row + shape.width,
    );
    for ((value, weight), by_weight) in hidden
        .iter_mut()
        .zip(&folded[row.clone()])
        .zip(&mut gradient[row])
    {
        *by_weight += slope * *value * *value;
        *value = if *value < 1.0 {
            2.0 * slope * weight * *value
        } else {
            0.0
        };
    }
    add(&mut gradient[shape.hidden_biases()], hidden);
    let wide = shape.width - shape.width % WIDE;
    for offset in (0..wide).step_by(WIDE) {
        spread::<WIDE>(
            shape,
            lanes(hidden, offset),
            inputs,
            &mut gradient[offset..],
        );
    }
    if wide < shape.width {
        spread::<LANES>(shape, lanes(hidden, wide), inputs, &mut gradient[wide..]);
    }
}

/// Adds `slopes` to the start of each input's row.
#[inline(always)]
fn spread<const N: usize>(shape: Shape, slopes: [f32; N], inputs: &[u16], gradient: &mut [f32]) {
    for &input in inputs {
        add(
            &mut gradient[usize::from(input) * shape.width..][..N],
            &slopes,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Catalog;
    use crate::search::{Network, Searcher};
    use crate::train::inputs::Encoding;
    use crate::train::sigmoid::Sigmoid;

    #[test]
    fn a_position_counts_for_less_with_each_man_that_is_attacked() {
        let catalog = Catalog::default();
        let rules = catalog.get("shatranj").unwrap();
        let (shape, encoding) = (Shape::new(rules, 32), Encoding::new(rules, Sigmoid::USUAL));
        let folded = vec![0.0; shape.folded_len()];
        for (fen, share) in [
            ("4k3/r7/8/8/8/8/1R6/4K3 w", 1.0),
            ("4k3/r7/8/8/8/P7/1R6/4K3 w", 0.5),
            ("4k3/r7/8/8/8/8/R7/4K3 w", 1.0 / 3.0),
        ] {
            let mut samples = Samples::new(&encoding);
            samples.add(&rules.position(fen).unwrap(), [1.0; 2]);
            let [plain, calm] = [0.0, 1.0].map(|calm| {
                let mut sums = vec![0.0; shape.len()];
                let gradient = Gradient {
                    sums: &mut sums,
                    calm,
                };
                error(shape, &folded, &samples, &samples.list, Some(gradient));
                sums[shape.output_bias(0)]
            });
            assert!(
                (calm / plain - share).abs() < 1e-6,
                "{fen}: {calm} of {plain}"
            );
        }
    }

    #[test]
    fn the_trainer_shrinks_a_lead_as_a_search_does() {
        let (catalog, sigmoid) = (Catalog::default(), Sigmoid { scale: 180.0 });
        for (game, fen, worth, after_the_clock) in [
            ("shatranj", "8/3q4/3k4/8/8/Q1Q1Q1K1/8/8 w", 1..100, 1.0),
            ("shatranj", "8/3q4/3k4/8/8/Q1Q1Q1K1/8/8 b", -100..0, 1.0),
            ("shatranj", "8/3q4/3k4/8/8/1Q1Q1QK1/8/8 w", 200..3000, 1.0),
            (
                "shatranj",
                "8/3q4/3k4/8/8/1Q1Q1QK1/8/8 w - - 44 90",
                200..3000,
                0.914,
            ),
            ("courier", "12/5n6/5k6/12/12/4R1K5/12/12 w", 1..100, 1.0),
        ] {
            let rules = catalog.get(game).unwrap();
            let network = Network::embedded(rules).unwrap();
            let shape = Shape::new(rules, network.width());
            let mut folded = vec![0.0; shape.folded_len()];
            shape.fold(&shape.restore(&network), &mut folded);
            let position = rules.position(fen).unwrap();
            let evaluation = Searcher::default().evaluate(&position);
            assert!(worth.contains(&evaluation), "{fen}: {evaluation}");

            let encoding = Encoding::new(rules, sigmoid);
            let mut samples = Samples::new(&encoding);
            let target = sigmoid.expectation(after_the_clock * evaluation as f32);
            samples.add(&position, [target; 2]);
            let squared = error(shape, &folded, &samples, &samples.list, None);
            assert!(squared < 1e-5, "{fen}: {squared}");
        }
    }
}
