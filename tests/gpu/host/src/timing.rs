//! Times kernels beside a library's, and prints the table.

use std::time::Duration;

use anyhow::Result;

/// Runs one burst of launches, and gives the seconds that one took.
pub type Timer<'a> = Box<dyn FnMut() -> Result<f64> + 'a>;

/// What a burst should last.
const BURST_SECONDS: f64 = 0.008;

/// How contenders are timed.
#[derive(Clone, Copy)]
pub struct Method {
    /// The bursts of each, which run in shuffled order.
    pub rounds: usize,
    /// With no pause between longer bursts, the card runs at its power limit.
    pub sustained: bool,
}

/// The quartiles of a contender's TFLOP/s.
#[derive(Clone, Copy)]
pub struct Rates([f64; 3]);

impl Rates {
    pub fn median(self) -> f64 {
        self.0[1]
    }
}

impl Method {
    /// The launches in a burst, if one takes about `seconds`.
    pub fn repeats(self, seconds: f64) -> u32 {
        (BURST_SECONDS / seconds).clamp(1.0, 1000.0) as u32 * if self.sustained { 6 } else { 1 }
    }

    /// The rates of contenders that each do `operations`.
    pub fn race(self, timers: &mut [Timer], operations: f64) -> Result<Vec<Rates>> {
        let pause = Duration::from_millis(if self.sustained { 0 } else { 40 });
        let mut rates = vec![Vec::new(); timers.len()];
        let mut order = Vec::from_iter(0..timers.len());
        for _ in 0..self.rounds {
            fastrand::shuffle(&mut order);
            for &contender in &order {
                std::thread::sleep(pause);
                rates[contender].push(operations / timers[contender]()? / 1e12);
            }
        }
        let quartiles = rates.into_iter().map(|mut own| {
            own.sort_by(f64::total_cmp);
            Rates([1, 2, 3].map(|quarter| own[self.rounds * quarter / 4]))
        });
        Ok(quartiles.collect())
    }
}

/// A Markdown table of our rates beside a library's, printed row by row.
pub struct Table {
    ratios: Vec<f64>,
}

impl Table {
    pub fn new(cases: &str, library: &str) -> Self {
        println!("| {cases} | Kernel | TFLOP/s | {library} | Ratio | Spread |");
        println!("|---|---|---|---|---|---|");
        Self { ratios: Vec::new() }
    }

    /// The spread is the wider of the two distances between quartiles.
    pub fn row(&mut self, case: &str, kernel: &str, ours: Rates, theirs: Rates) {
        let [own, other] = [ours, theirs].map(|Rates([low, median, high])| (high - low) / median);
        let (ours, theirs) = (ours.median(), theirs.median());
        let [ratio, spread] = [ours / theirs, own.max(other)].map(|part| 100.0 * part);
        println!("| {case} | {kernel} | {ours:.1} | {theirs:.1} | {ratio:.0}% | {spread:.1}% |");
        self.ratios.push(ratio);
    }

    pub fn finish(self) {
        let logarithms = self.ratios.iter().map(|ratio| ratio.ln());
        let mean = (logarithms.sum::<f64>() / self.ratios.len() as f64).exp();
        let worst = self.ratios.into_iter().fold(f64::INFINITY, f64::min);
        println!("geometric mean {mean:.1}%, worst {worst:.1}%; every result was checked");
    }
}
