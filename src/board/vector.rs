//! The steps on 128 bits that bitboards are made of. A file is a byte, and a rank a bit of each.
//!
//! An x86-64 has too few general registers to keep bitboards in pairs of them, so there each lives
//! in a vector register. SSE2 is enough for that, and every x86-64 has it.

#[cfg(not(target_arch = "x86_64"))]
pub(super) use portable::*;
#[cfg(target_arch = "x86_64")]
pub(super) use sse2::*;

pub(super) const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;

#[cfg(target_arch = "x86_64")]
mod sse2 {
    use safe_arch::{
        byte_shl_imm_u128_m128i, byte_shr_imm_u128_m128i, cmp_eq_mask_i8_m128i,
        get_i32_from_m128i_s, m128i, move_mask_i8_m128i, set_splat_i64_m128i, shl_imm_u64_m128i,
        shr_imm_u64_m128i, sum_of_u8_abs_diff_m128i, unpack_high_i64_m128i, zeroed_m128i,
    };

    #[inline(always)]
    pub(in crate::board) fn and(a: u128, b: u128) -> u128 {
        (m128i::from(a) & b.into()).into()
    }

    #[inline(always)]
    pub(in crate::board) fn or(a: u128, b: u128) -> u128 {
        (m128i::from(a) | b.into()).into()
    }

    #[inline(always)]
    pub(in crate::board) fn xor(a: u128, b: u128) -> u128 {
        (m128i::from(a) ^ b.into()).into()
    }

    #[inline(always)]
    pub(in crate::board) fn up<const RANKS: i32>(squares: u128) -> u128 {
        shl_imm_u64_m128i::<RANKS>(squares.into()).into()
    }

    #[inline(always)]
    pub(in crate::board) fn down<const RANKS: i32>(squares: u128) -> u128 {
        shr_imm_u64_m128i::<RANKS>(squares.into()).into()
    }

    #[inline(always)]
    pub(in crate::board) fn beside(squares: u128) -> u128 {
        let squares = m128i::from(squares);
        (byte_shl_imm_u128_m128i::<1>(squares) | byte_shr_imm_u128_m128i::<1>(squares)).into()
    }

    #[inline(always)]
    pub(in crate::board) fn ranks_of(squares: u128) -> u8 {
        let halves = sum_of_u8_abs_diff_m128i(squares.into(), zeroed_m128i());
        get_i32_from_m128i_s(halves | unpack_high_i64_m128i(halves, halves)) as u8
    }

    #[inline(always)]
    pub(in crate::board) fn files_of(squares: u128) -> u32 {
        move_mask_i8_m128i(cmp_eq_mask_i8_m128i(squares.into(), zeroed_m128i())) as u32 ^ 0xFFFF
    }

    #[inline(always)]
    pub(in crate::board) fn twice(half: u64) -> u128 {
        set_splat_i64_m128i(half as i64).into()
    }
}

#[cfg(any(test, not(target_arch = "x86_64")))]
mod portable {
    use super::EVERY_BYTE;

    #[inline(always)]
    pub(in crate::board) fn and(a: u128, b: u128) -> u128 {
        a & b
    }

    #[inline(always)]
    pub(in crate::board) fn or(a: u128, b: u128) -> u128 {
        a | b
    }

    #[inline(always)]
    pub(in crate::board) fn xor(a: u128, b: u128) -> u128 {
        a ^ b
    }

    #[inline(always)]
    fn by_halves(squares: u128, step: impl Fn(u64) -> u64) -> u128 {
        u128::from(step((squares >> 64) as u64)) << 64 | u128::from(step(squares as u64))
    }

    /// Squares that leave their file may come back on the next.
    #[inline(always)]
    pub(in crate::board) fn up<const RANKS: i32>(squares: u128) -> u128 {
        by_halves(squares, |half| half << RANKS)
    }

    #[inline(always)]
    pub(in crate::board) fn down<const RANKS: i32>(squares: u128) -> u128 {
        by_halves(squares, |half| half >> RANKS)
    }

    #[inline(always)]
    pub(in crate::board) fn beside(squares: u128) -> u128 {
        squares << 8 | squares >> 8
    }

    /// A bit for each rank that has one of `squares`. None may have two.
    #[inline(always)]
    pub(in crate::board) fn ranks_of(squares: u128) -> u8 {
        ((squares as u64 | (squares >> 64) as u64).wrapping_mul(EVERY_BYTE) >> 56) as u8
    }

    /// A bit for each file that has one of `squares`. None may have two.
    #[inline(always)]
    pub(in crate::board) fn files_of(squares: u128) -> u32 {
        let gather = |half: u64| {
            let tops = half + 0x7F * EVERY_BYTE & 0x80 * EVERY_BYTE;
            (tops.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
        };
        gather((squares >> 64) as u64) << 8 | gather(squares as u64)
    }

    #[inline(always)]
    pub(in crate::board) fn twice(half: u64) -> u128 {
        u128::from(half) << 64 | u128::from(half)
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::{portable, sse2};

    #[test]
    fn both_ways_give_the_same_bits() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let (a, b, rank) = (random.u128(..), random.u128(..), random.u32(..8));
            let on_rank = a & u128::from_ne_bytes([1 << rank; 16]);
            let on_file = a & 0xFF << (8 * random.u32(..16));
            macro_rules! results {
                ($way:ident) => {{
                    use $way::*;
                    let sets = [and(a, b), or(a, b), xor(a, b), twice(a as u64)];
                    let steps = [up::<1>(a), down::<4>(a), beside(a)];
                    (sets, steps, ranks_of(on_file), files_of(on_rank))
                }};
            }
            assert_eq!(results!(sse2), results!(portable), "{a:x} {b:x}");
        }
    }
}
