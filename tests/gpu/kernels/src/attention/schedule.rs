//! Which queries a cluster attends for, and in what order.

/// The tiles of queries of every head, dealt out to clusters.
///
/// Under a causal mask a tile's work grows with its index. A job is then a tile from each end of a head,
/// so that all jobs cost the same, and those that run together still share their keys in L2.
#[derive(Clone, Copy)]
pub struct Schedule {
    heads: u32,
    tiles: u32,
    tiles_per_job: u32,
}

impl Schedule {
    /// For `heads` with `tiles` each.
    #[inline(always)]
    pub fn new(heads: u32, tiles: u32, causal: bool) -> Self {
        let tiles_per_job = if causal { 2 } else { 1 };
        Self {
            heads,
            tiles,
            tiles_per_job,
        }
    }

    /// How many jobs there are.
    #[inline(always)]
    pub fn jobs(self) -> u32 {
        self.heads * self.jobs_per_head()
    }

    #[inline(always)]
    fn jobs_per_head(self) -> u32 {
        self.tiles.div_ceil(self.tiles_per_job).max(1)
    }

    /// The head and the index of each tile of one of `clusters`.
    #[inline(always)]
    pub fn tiles_of(self, cluster: u32, clusters: u32) -> impl Iterator<Item = [u32; 2]> {
        let (mut job, mut is_second) = (cluster, false);
        core::iter::from_fn(
            #[inline(always)]
            move || {
                if job >= self.jobs() {
                    return None;
                }
                let (head, early) = (job / self.jobs_per_head(), job % self.jobs_per_head());
                let late = self.tiles - 1 - early;
                let tile = if is_second { early } else { late };
                is_second = self.tiles_per_job == 2 && tile != early;
                job += if is_second { 0 } else { clusters };
                Some([head, tile])
            },
        )
    }
}
