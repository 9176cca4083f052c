//! The population over time.

use std::sync::Arc;

/// Beyond so many points, each of [`BUCKETS`] spans keeps only its lowest and its highest.
const MAX_POINTS: usize = 2048;
const BUCKETS: f64 = 512.0;
/// Larger numbers are plotted as this, so that sums of them stay finite.
const MAX_VALUE: f64 = 1e300;

/// Generations, counted from the start, with their populations, in order.
#[derive(Clone, Default)]
pub(super) struct Plot(Arc<Vec<[f64; 2]>>);

impl Plot {
    pub(super) fn points(&self) -> &[[f64; 2]] {
        &self.0
    }

    pub(super) fn add(&mut self, new: impl IntoIterator<Item = [f64; 2]>) {
        let points = Arc::make_mut(&mut self.0);
        points.extend(new.into_iter().map(|point| point.map(|value| value.min(MAX_VALUE))));
        points.sort_by(|a, b| a[0].total_cmp(&b[0]));
        points.dedup_by_key(|point| point[0]);
        if points.len() <= MAX_POINTS {
            return;
        }
        let (first, last) = (points[0], points[points.len() - 1]);
        let bucket = |point: &[f64; 2]| (point[0] / last[0] * BUCKETS) as usize;
        let extremes = points.chunk_by(|a, b| bucket(a) == bucket(b)).flat_map(|bucket| {
            let by_population = |a: &&[f64; 2], b: &&[f64; 2]| a[1].total_cmp(&b[1]);
            bucket.iter().min_by(by_population).into_iter().chain(bucket.iter().max_by(by_population)).copied()
        });
        let kept: Vec<_> = extremes.chain([first, last]).collect();
        points.clear();
        self.add(kept);
    }

    pub(super) fn forget_from(&mut self, age: f64) {
        Arc::make_mut(&mut self.0).retain(|point| point[0] < age);
    }
}
