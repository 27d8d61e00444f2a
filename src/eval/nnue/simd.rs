//! The network's inner loops. They are integer code, most of it vectorised by the compiler once for
//! each CPU, so every path gives the same scores.

use bytemuck::{Pod, Zeroable};

/// Hidden values are in units of 1/`HIDDEN_ONE`.
pub(crate) const HIDDEN_ONE: i32 = 255;
pub(crate) const LANES: usize = 32;

/// One cache line of hidden values or weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Block(pub(crate) [i16; LANES]);

/// The blocks that are summed at once: as many as stay in registers. WebAssembly's are
/// narrower than AVX2's, and there three blocks are slower than two.
pub(super) const REGISTER_BLOCKS: usize = if cfg!(target_arch = "wasm32") { 2 } else { 6 };

#[inline(always)]
pub(super) fn plus(mut sum: Block, weights: &Block) -> Block {
    for lane in 0..LANES {
        sum.0[lane] = sum.0[lane].wrapping_add(weights.0[lane]);
    }
    sum
}

#[inline(always)]
pub(super) fn minus(mut sum: Block, weights: &Block) -> Block {
    for lane in 0..LANES {
        sum.0[lane] = sum.0[lane].wrapping_sub(weights.0[lane]);
    }
    sum
}

/// The sum of weight x clipped value squared. Multiplying by the weight first keeps to 16 bits
/// until the last step, which is then one multiply-and-add instruction.
#[inline(always)]
#[cfg_attr(
    any(target_arch = "x86_64", target_arch = "aarch64"),
    expect(unsafe_code)
)]
pub(super) fn activated_dot(hidden: &[Block], weights: &[Block]) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if std::arch::is_x86_feature_detected!("avx512bw") {
        // SAFETY: the CPU has AVX-512BW, which is all that the function needs.
        return unsafe { activated_dot_avx512(hidden, weights) };
    } else if std::arch::is_x86_feature_detected!("avx2") {
        // SAFETY: likewise for AVX2.
        return unsafe { activated_dot_avx2(hidden, weights) };
    }
    #[cfg(target_arch = "aarch64")]
    if cfg!(target_feature = "neon") {
        // SAFETY: the whole program is compiled for a CPU with NEON.
        return unsafe { activated_dot_neon(hidden, weights) };
    }
    #[cfg(target_feature = "simd128")]
    return activated_dot_simd128(hidden, weights);
    #[cfg(not(target_feature = "simd128"))]
    activated_dot_portable(hidden, weights)
}

/// It makes the search about 1% faster than with AVX2's sum.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512bw")]
#[inline]
fn activated_dot_avx512(hidden: &[Block], weights: &[Block]) -> i32 {
    use std::arch::x86_64::{
        _mm512_add_epi32, _mm512_madd_epi16, _mm512_max_epi16, _mm512_min_epi16,
        _mm512_mullo_epi16, _mm512_reduce_add_epi32, _mm512_set1_epi16, _mm512_setzero_si512,
    };
    let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(HIDDEN_ONE as i16));
    let mut sums = zero;
    for (&values, &weights) in hidden.iter().zip(weights) {
        let clipped = _mm512_min_epi16(_mm512_max_epi16(bytemuck::cast(values), zero), one);
        let products = _mm512_mullo_epi16(clipped, bytemuck::cast(weights));
        sums = _mm512_add_epi32(sums, _mm512_madd_epi16(products, clipped));
    }
    _mm512_reduce_add_epi32(sums)
}

/// The compiler fills only half of each register for this sum. By hand it is 1.6 times as fast.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn activated_dot_avx2(hidden: &[Block], weights: &[Block]) -> i32 {
    use std::arch::x86_64::{
        __m256i, _mm256_add_epi32, _mm256_madd_epi16, _mm256_max_epi16, _mm256_min_epi16,
        _mm256_mullo_epi16, _mm256_set1_epi16, _mm256_setzero_si256,
    };
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(HIDDEN_ONE as i16));
    let halves = bytemuck::cast::<Block, [__m256i; 2]>;
    let mut sums = zero;
    for (&values, &weights) in hidden.iter().zip(weights) {
        for (values, weights) in halves(values).into_iter().zip(halves(weights)) {
            let clipped = _mm256_min_epi16(_mm256_max_epi16(values, zero), one);
            let products = _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weights), clipped);
            sums = _mm256_add_epi32(sums, products);
        }
    }
    bytemuck::cast::<__m256i, [i32; 8]>(sums)
        .into_iter()
        .fold(0, i32::wrapping_add)
}

/// Each quarter of a block has sums of its own, so that no multiply-and-add waits for the last.
#[cfg(target_arch = "aarch64")]
#[target_feature(enable = "neon")]
#[inline]
fn activated_dot_neon(hidden: &[Block], weights: &[Block]) -> i32 {
    use std::arch::aarch64::{
        int16x8_t, vaddvq_s32, vdupq_n_s16, vdupq_n_s32, vget_low_s16, vmaxq_s16, vminq_s16,
        vmlal_high_s16, vmlal_s16, vmulq_s16,
    };
    let (zero, one) = (vdupq_n_s16(0), vdupq_n_s16(HIDDEN_ONE as i16));
    let quarters = bytemuck::cast::<Block, [int16x8_t; 4]>;
    let mut sums = [vdupq_n_s32(0); 4];
    for (&values, &weights) in hidden.iter().zip(weights) {
        let pairs = quarters(values).into_iter().zip(quarters(weights));
        for (sum, (values, weights)) in sums.iter_mut().zip(pairs) {
            let clipped = vminq_s16(vmaxq_s16(values, zero), one);
            let products = vmulq_s16(clipped, weights);
            let low = vmlal_s16(*sum, vget_low_s16(products), vget_low_s16(clipped));
            *sum = vmlal_high_s16(low, products, clipped);
        }
    }
    (sums.into_iter()).fold(0, |total: i32, sum| total.wrapping_add(vaddvq_s32(sum)))
}

/// By hand, the search in a browser is about 3% faster.
#[cfg(target_feature = "simd128")]
#[inline(always)]
fn activated_dot_simd128(hidden: &[Block], weights: &[Block]) -> i32 {
    use std::arch::wasm32::{
        i16x8_max, i16x8_min, i16x8_mul, i16x8_splat, i32x4_add, i32x4_dot_i16x8, v128,
    };
    let (zero, one) = (i16x8_splat(0), i16x8_splat(HIDDEN_ONE as i16));
    let quarters = bytemuck::cast::<Block, [v128; 4]>;
    let mut sums = zero;
    for (&values, &weights) in hidden.iter().zip(weights) {
        for (values, weights) in quarters(values).into_iter().zip(quarters(weights)) {
            let clipped = i16x8_min(i16x8_max(values, zero), one);
            sums = i32x4_add(sums, i32x4_dot_i16x8(i16x8_mul(clipped, weights), clipped));
        }
    }
    bytemuck::cast::<v128, [i32; 4]>(sums)
        .into_iter()
        .fold(0, i32::wrapping_add)
}

#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
fn activated_dot_portable(hidden: &[Block], weights: &[Block]) -> i32 {
    let (hidden, weights): (&[i16], &[i16]) =
        (bytemuck::cast_slice(hidden), bytemuck::cast_slice(weights));
    let mut sum = 0_i32;
    for (&value, &weight) in hidden.iter().zip(weights) {
        let clipped = value.clamp(0, HIDDEN_ONE as i16);
        sum = sum.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped));
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn this_cpu_sums_as_the_portable_path_does() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut blocks = |most: i16| -> Vec<Block> {
            (0..7)
                .map(|_| Block(std::array::from_fn(|_| random.i16(-most..=most))))
                .collect()
        };
        let (hidden, weights) = (blocks(400), blocks(127));
        let expected = activated_dot_portable(&hidden, &weights);
        assert_eq!(activated_dot(&hidden, &weights), expected);
        #[cfg(target_arch = "x86_64")]
        #[expect(unsafe_code)]
        if std::arch::is_x86_feature_detected!("avx2") {
            // SAFETY: the CPU has AVX2.
            assert_eq!(unsafe { activated_dot_avx2(&hidden, &weights) }, expected);
        }
    }
}
