//! Products with a constant sparse matrix: look-ups, pooling and graph convolution.

use std::sync::Arc;

use burn::tensor::{IndexingUpdateOp, Tensor};

use super::{Kernel, Matrix, indices, math, matrix};
use crate::graph::Edge;

/// Makes each of `rows` output rows a weighted sum of input rows.
#[derive(Clone, Debug)]
pub(crate) struct Mix {
    rows: usize,
    edges: Arc<[Edge]>,
}

impl Mix {
    pub fn new(rows: usize, edges: impl IntoIterator<Item = Edge>) -> Self {
        Self { rows, edges: edges.into_iter().collect() }
    }

    /// Copies the given rows, in order.
    pub fn gather(rows: impl IntoIterator<Item = usize>) -> Self {
        let edge = |(to, from)| Edge { to, from, weight: 1.0 };
        let edges: Arc<[Edge]> = rows.into_iter().enumerate().map(edge).collect();
        Self { rows: edges.len(), edges }
    }

    /// Averages each group of rows.
    pub fn mean<G: IntoIterator<Item = usize>>(groups: impl IntoIterator<Item = G>) -> Self {
        let (mut rows, mut edges) = (0, Vec::new());
        for group in groups {
            let group = Vec::from_iter(group);
            let weight = 1.0 / group.len() as f32;
            edges.extend(group.into_iter().map(|from| Edge { to: rows, from, weight }));
            rows += 1;
        }
        Self::new(rows, edges)
    }

    pub fn of(self, input: &Tensor<2>) -> Tensor<2> {
        self.apply([input.clone()])
    }
}

impl Kernel<1> for Mix {
    fn portable(&self, [input]: [Tensor<2>; 1]) -> Tensor<2> {
        let (device, edges) = (input.device(), &self.edges);
        let output = Tensor::zeros([self.rows, input.dims()[1]], &device);
        if edges.is_empty() {
            return output;
        }
        let weights = edges.iter().map(|edge| edge.weight).collect();
        let terms = input.select(0, indices(edges.iter().map(|edge| edge.from), &device))
            * matrix(weights, [edges.len(), 1], &device);
        // A plain look-up needs no scatter, which GPUs do slowly.
        if edges.iter().map(|edge| edge.to).eq(0..self.rows) {
            return terms;
        }
        let targets = indices(edges.iter().map(|edge| edge.to), &device);
        output.select_assign(0, targets, terms, IndexingUpdateOp::Add)
    }

    fn forward(&self, [input]: &[Matrix; 1]) -> Matrix {
        Matrix::build([self.rows, input.width()], |out| carry(&self.edges, false, input, out))
    }

    fn backward(&self, [input]: &[Matrix; 1], gradient: &Matrix) -> [Matrix; 1] {
        [Matrix::build(input.shape(), |output| carry(&self.edges, true, gradient, output))]
    }
}

vectorised! {
    fn carry(edges: &[Edge], backwards: bool, input: &Matrix, output: &mut [f32]) {
        let (width, input) = (input.width(), input.values());
        for edge in edges {
            let (from, to) = if backwards { (edge.to, edge.from) } else { (edge.from, edge.to) };
            let source = &input[from * width..][..width];
            math::add_scaled(&mut output[to * width..][..width], edge.weight, source);
        }
    }
}
