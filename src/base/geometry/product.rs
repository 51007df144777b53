//! The product of two small matrices, for loops over bones and vertices.

use nalgebra::{ArrayStorage, SMatrix};

/// `a * b`, to the last bit. nalgebra's own goes through a general routine, which the compiler does not always unroll.
#[inline(always)]
pub fn product<const ROWS: usize, const INNER: usize, const COLUMNS: usize>(
    a: &SMatrix<f32, ROWS, INNER>,
    b: &SMatrix<f32, INNER, COLUMNS>,
) -> SMatrix<f32, ROWS, COLUMNS> {
    let ArrayStorage(a) = &a.data;
    let ArrayStorage(b) = &b.data;
    let mut columns = [[0.0; ROWS]; COLUMNS];
    for column in 0..COLUMNS {
        for row in 0..ROWS {
            let mut sum = a[0][row] * b[column][0];
            for inner in 1..INNER {
                sum += a[inner][row] * b[column][inner];
            }
            columns[column][row] = sum;
        }
    }
    SMatrix::from_array_storage(ArrayStorage(columns))
}
