//! Sums over the leaves, at a cost that follows the structure. They let a writer reckon the size of its output.

use foldhash::HashMap;

use super::BitPlane;
use super::node::{LEAF_LEVEL, Shared, level_to_cover};
use crate::model::bits::{Block, low_bits};
use crate::model::number::Count;
use crate::system::Error;

impl BitPlane {
    /// A lower bound on the number of runs of set bits.
    pub(crate) fn min_runs(&self) -> Count {
        let changes = |row: &u64| u64::from(((row ^ (row >> 1)) & low_bits(63)).count_ones());
        self.sum(|node| (node.level == LEAF_LEVEL).then(|| node.rows().iter().map(changes).sum())) >> 1
    }

    /// See [`Pattern::sum_over_blocks`](crate::model::Pattern::sum_over_blocks).
    pub(crate) fn sum_over_blocks(&self, value: impl Fn(&Block, u64) -> u64) -> Result<Count, Error> {
        let Some(bounds) = self.bounds() else { return Ok(Count::default()) };
        self.ensure_memory_for_copies(1)?;
        let root = self.square(&bounds.corner, level_to_cover(&bounds));
        let mut total = Count::default();
        let mut occurrences = HashMap::from_iter(root.as_deref().map(|root| ((Shared(root), 0u64), Count::from(1u8))));
        while !occurrences.is_empty() {
            let mut below = HashMap::<_, Count>::default();
            for ((Shared(node), gap), times) in occurrences {
                if node.level == LEAF_LEVEL {
                    total += &(&times * &value(node.rows(), gap).into());
                }
                // Rounding to a power of ten keeps the digits of a gap, and leaves few kinds of them.
                let wider = 10u64.pow(gap.saturating_add(1 << (node.level - 1).min(62)).ilog10());
                for [west, east] in node.children().as_chunks().0 {
                    for (child, gap) in [(west, gap), (east, if west.is_none() { wider } else { 0 })] {
                        if let Some(child) = child {
                            *below.entry((Shared(child), gap)).or_default() += &times;
                        }
                    }
                }
            }
            occurrences = below;
        }
        Ok(total)
    }
}
