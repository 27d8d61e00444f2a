//! Positions as the network's inputs, and the error and its gradient on a batch of them.

use multiversion::multiversion;

use super::parameters::{Shape, add};
use super::samples::expectation;
use crate::board::{Color, Piece, SQUARES, Square};
use crate::eval::Profiles;
use crate::eval::nnue::features::{self, Features};
use crate::eval::nnue::network::{LANES, MAX_WIDTH, View, man_inputs, output_index};
use crate::eval::refuge::{Refuges, WHOLE};
use crate::rules::{Position, Rules};

/// The hidden values that are summed at once: as many as stay in registers.
const WIDE: usize = 2 * LANES;

#[derive(Clone, Copy)]
pub(super) struct Sample {
    /// Where its inputs begin in `Samples::inputs`.
    first: usize,
    /// The least and the most that its expected result is known to be.
    pub(super) target: [f32; 2],
    men: u8,
    /// Their inputs follow the men's.
    features: u16,
    output: u8,
    /// Whether one side's view is mirrored and the other's is not.
    opposite_wings: bool,
    /// What play leaves of the mover's lead, and of the other side's. A network that learnt that
    /// too would have its leads scaled twice.
    scales: [u8; 2],
}

impl Sample {
    /// Appends the position's inputs to `inputs`.
    fn new(
        position: &Position,
        target: [f32; 2],
        refuges: Option<&Refuges>,
        inputs: &mut Vec<u16>,
    ) -> Self {
        let (rules, us, men) = (
            position.rules(),
            position.turn(),
            position.occupied().count(),
        );
        let (view, first) = (View::new(rules, us, position.king(us)), inputs.len());
        inputs.extend(
            position
                .men()
                .map(|(square, piece)| view.input(rules, piece, square) as u16),
        );
        let mut features = Features::new();
        features::find(position, &mut features);
        let first_feature = man_inputs(rules) as u16;
        inputs.extend(features.iter().map(|feature| first_feature + feature));
        Self {
            features: features.len() as u16,
            first,
            target,
            men: men as u8,
            output: output_index(rules, men) as u8,
            opposite_wings: view != View::new(rules, us, position.king(!us)),
            scales: [us, !us]
                .map(|side| refuges.map_or(WHOLE, |of| of.scale(position, side)) as u8),
        }
    }

    #[inline(always)]
    fn len(self) -> usize {
        usize::from(self.men) + usize::from(self.features)
    }
}

pub(super) struct Samples {
    pub(super) list: Vec<Sample>,
    /// As the side to move sees them.
    inputs: Vec<u16>,
    /// Each input as the other side sees it, without and with `opposite_wings`.
    other_side: [Vec<u16>; 2],
    refuges: Option<Refuges>,
}

impl Samples {
    pub(super) fn new(rules: &Rules) -> Self {
        let corners = [0, rules.files() - 1].map(|file| Square::new(file, 0));
        let own = View::new(rules, Color::White, corners[0]);
        let other_side = corners.map(|king| {
            let (other, mut map) = (
                View::new(rules, Color::Black, king),
                vec![0; man_inputs(rules)],
            );
            for piece in rules
                .roles()
                .flat_map(|role| Color::BOTH.map(|color| Piece::new(color, role)))
            {
                for square in rules.board() {
                    map[own.input(rules, piece, square)] = other.input(rules, piece, square) as u16;
                }
            }
            map
        });
        Self {
            list: Vec::new(),
            inputs: Vec::new(),
            other_side,
            refuges: Profiles::new(rules).refuges,
        }
    }

    pub(super) fn add(&mut self, position: &Position, target: [f32; 2]) {
        let sample = Sample::new(position, target, self.refuges.as_ref(), &mut self.inputs);
        self.list.push(sample);
    }

    pub(super) fn append(&mut self, other: &Self) {
        let moved = |&sample: &Sample| Sample {
            first: self.inputs.len() + sample.first,
            ..sample
        };
        self.list.extend(other.list.iter().map(moved));
        self.inputs.extend(&other.inputs);
    }
}

/// The summed squared error of the `folded` network on `batch`. The gradient of the cross-entropy,
/// which neglects lopsided positions less, is added to `gradient` if that is given.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
pub(super) fn error(
    shape: Shape,
    folded: &[f32],
    samples: &Samples,
    batch: &[Sample],
    mut gradient: Option<&mut [f32]>,
) -> f64 {
    // Fetching the whole batch first lets the cache misses overlap.
    let mut gathered: Vec<u16> = Vec::new();
    for sample in batch {
        gathered.extend_from_slice(&samples.inputs[sample.first..][..sample.len()]);
    }
    let (mut unread, mut total) = (gathered.as_slice(), 0.0);
    let (mut hidden, mut mirrored) = ([[0.0; MAX_WIDTH]; 2], [0; SQUARES]);
    for sample in batch {
        let (own, output) = (&unread[..sample.len()], usize::from(sample.output));
        unread = &unread[own.len()..];
        let mirrored = &mut mirrored[..sample.men.into()];
        for (other, &input) in mirrored.iter_mut().zip(own) {
            *other = samples.other_side[usize::from(sample.opposite_wings)][usize::from(input)];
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
        let scale = f32::from(sample.scales[usize::from(evaluation <= 0.0)]) / WHOLE as f32;
        let (expected, [least, most]) = (expectation(scale * evaluation), sample.target);
        let miss = expected - expected.clamp(least, most);
        total += f64::from(miss * miss);

        if let Some(gradient) = gradient.as_deref_mut().filter(|_| miss != 0.0) {
            let slope = scale * miss;
            gradient[shape.output_bias(output)] += slope;
            for side in 0..2 {
                backward(
                    shape,
                    folded,
                    inputs[side],
                    shape.output_row(output, side).start,
                    &mut hidden[side],
                    slope,
                    gradient,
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
    use crate::train::samples::expectation_of;

    #[test]
    fn the_trainer_sees_a_refuge_as_play_does() {
        let catalog = Catalog::default();
        let rules = catalog.get("shatranj").unwrap();
        let network = Network::embedded(rules).unwrap();
        let shape = Shape::new(rules, network.width());
        let mut folded = vec![0.0; shape.folded_len()];
        shape.fold(&shape.restore(&network), &mut folded);
        for (ferzes, turn, worth) in [
            ("Q1Q1Q1K1", 'w', 1..100),
            ("Q1Q1Q1K1", 'b', -100..0),
            ("1Q1Q1QK1", 'w', 200..3000),
        ] {
            let fen = format!("8/3q4/3k4/8/8/{ferzes}/8/8 {turn}");
            let position = rules.position(&fen).unwrap();
            let evaluation = Searcher::default().evaluate(&position);
            assert!(worth.contains(&evaluation), "{fen}: {evaluation}");
            let mut samples = Samples::new(rules);
            samples.add(&position, [expectation_of(evaluation); 2]);
            let squared = error(shape, &folded, &samples, &samples.list, None);
            assert!(squared < 1e-5, "{fen}: {squared}");
        }
    }
}
