//! Many runs in one number. Each lane does the same IEEE operations as a scalar run, so the bits agree.

use super::Number;
use std::ops::{Add, Div, Mul, Neg, Sub};
use wide::f64x2;

pub trait Lanes: Number {
    const COUNT: usize;

    /// Reads the first `COUNT` values.
    fn load(values: &[f64]) -> Self;
    /// Writes the first `COUNT` values.
    fn store(self, values: &mut [f64]);
    /// The larger value in each lane; a NaN in `other` is ignored.
    fn raised_to(self, other: Self) -> Self;
    /// Whether any lane is under `limit`. A NaN is not.
    fn any_below(self, limit: f64) -> bool;
}

impl Number for f64x2 {}

impl Lanes for f64x2 {
    const COUNT: usize = 2;

    #[inline(always)]
    fn load(values: &[f64]) -> Self {
        f64x2::from_array([values[0], values[1]])
    }

    #[inline(always)]
    fn store(self, values: &mut [f64]) {
        values[..2].copy_from_slice(&self.to_array());
    }

    #[inline(always)]
    fn raised_to(self, other: Self) -> Self {
        // Each form is a single instruction on its target.
        if cfg!(target_arch = "wasm32") { self.fast_max(other) } else { self.max(other) }
    }

    #[inline(always)]
    fn any_below(self, limit: f64) -> bool {
        self.simd_lt(f64x2::splat(limit)).any()
    }
}

/// Twice the lanes. A step is a chain of dependent operations, and independent chains hide each other's latency.
#[derive(Clone, Copy)]
pub struct Pair<L>(L, L);

macro_rules! on_both_halves {
    ($($operator:ident $method:ident),*) => {$(
        impl<L: Lanes> $operator for Pair<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Pair(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )*};
}

on_both_halves!(Add add, Sub sub, Mul mul, Div div);

impl<L: Lanes> Neg for Pair<L> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Pair(-self.0, -self.1)
    }
}

impl<L: Lanes> From<f64> for Pair<L> {
    #[inline(always)]
    fn from(value: f64) -> Self {
        Pair(value.into(), value.into())
    }
}

impl<L: Lanes> Number for Pair<L> {}

impl<L: Lanes> Lanes for Pair<L> {
    const COUNT: usize = 2 * L::COUNT;

    #[inline(always)]
    fn load(values: &[f64]) -> Self {
        Pair(L::load(values), L::load(&values[L::COUNT..]))
    }

    #[inline(always)]
    fn store(self, values: &mut [f64]) {
        self.0.store(values);
        self.1.store(&mut values[L::COUNT..]);
    }

    #[inline(always)]
    fn raised_to(self, other: Self) -> Self {
        Pair(self.0.raised_to(other.0), self.1.raised_to(other.1))
    }

    #[inline(always)]
    fn any_below(self, limit: f64) -> bool {
        self.0.any_below(limit) || self.1.any_below(limit)
    }
}
