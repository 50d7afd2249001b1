//! The little linear algebra that an arm needs. No library's eigenvalue solver can be paused between frames.

use std::ops::{Add, Index, Mul};

/// A pivot below this share of its diagonal cell is lost in rounding.
const SINGULAR: f64 = 1e-12;

/// Square, stored row by row.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    size: usize,
    cells: Vec<f64>,
}

impl Matrix {
    pub fn from_fn(size: usize, cell: impl Fn(usize, usize) -> f64) -> Self {
        Matrix { size, cells: (0..size * size).map(|index| cell(index / size, index % size)).collect() }
    }

    pub fn diagonal(size: usize, cell: impl Fn(usize) -> f64) -> Self {
        Matrix::from_fn(size, |row, column| if row == column { cell(row) } else { 0.0 })
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn rows(&self) -> impl Iterator<Item = &[f64]> {
        self.cells.chunks(self.size)
    }

    pub fn plus_diagonal(&self, extra: impl Fn(usize) -> f64) -> Self {
        let mut sum = self.clone();
        (0..self.size).for_each(|index| sum.cells[index * (self.size + 1)] += extra(index));
        sum
    }

    pub fn change(&mut self, change: impl Fn(f64) -> f64) {
        self.cells.iter_mut().for_each(|cell| *cell = change(*cell));
    }

    pub fn trace(&self) -> f64 {
        (0..self.size).map(|index| self[(index, index)]).sum()
    }

    /// The sum of the cells' sizes. No eigenvalue is larger.
    pub fn norm(&self) -> f64 {
        self.cells.iter().map(|cell| cell.abs()).sum()
    }

    /// The lower triangle L with L·Lᵀ = self. If self is not positive definite, the first row that shows it.
    pub fn cholesky(mut self) -> Result<Matrix, usize> {
        let size = self.size;
        for row in 0..size {
            for column in 0..=row {
                let [left, above] = [row, column].map(|start| &self.cells[start * size..][..column]);
                let cell = self[(row, column)];
                let rest = cell - dot(left, above);
                self.cells[row * size + column] = if column < row {
                    rest / self[(column, column)]
                } else if rest > SINGULAR * cell.abs() {
                    rest.sqrt()
                } else {
                    return Err(row);
                };
            }
        }
        Ok(self)
    }

    /// Of a positive definite matrix. Any other gives NaN in every cell.
    pub fn inverse(self) -> Matrix {
        let size = self.size;
        let Ok(lower) = self.cholesky() else { return Matrix::from_fn(size, |_, _| f64::NAN) };
        // Each row becomes a column of L⁻¹, and the inverse is L⁻ᵀ·L⁻¹.
        let mut solved = Matrix::diagonal(size, |_| 1.0);
        for unknowns in solved.cells.chunks_mut(size) {
            for (index, row) in lower.rows().enumerate() {
                unknowns[index] = (unknowns[index] - dot(&row[..index], unknowns)) / row[index];
            }
        }
        let rows: Vec<_> = solved.rows().collect();
        Matrix::from_fn(size, |row, column| dot(rows[row], rows[column]))
    }
}

pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

impl Index<(usize, usize)> for Matrix {
    type Output = f64;

    fn index(&self, (row, column): (usize, usize)) -> &f64 {
        &self.cells[row * self.size + column]
    }
}

impl Add<&Matrix> for Matrix {
    type Output = Matrix;

    fn add(mut self, other: &Matrix) -> Matrix {
        self.cells.iter_mut().zip(&other.cells).for_each(|(cell, other)| *cell += other);
        self
    }
}

impl Mul for &Matrix {
    type Output = Matrix;

    fn mul(self, other: &Matrix) -> Matrix {
        let size = self.size;
        let mut cells = vec![0.0; size * size];
        for (index, &factor) in self.cells.iter().enumerate().filter(|(_, factor)| **factor != 0.0) {
            let sums = &mut cells[index / size * size..][..size];
            let terms = &other.cells[index % size * size..][..size];
            for column in 0..size {
                sums[column] += factor * terms[column];
            }
        }
        Matrix { size, cells }
    }
}
