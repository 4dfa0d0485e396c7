//! Thread CPU time, interleaved, as a median.

use cpu_time::ThreadTime;
use serde_json::{Value, json};

pub(crate) const ROUNDS: usize = 5;

/// One scene's result.
pub(crate) struct Race {
    pub(crate) scene: String,
    pub(crate) ns: f64,
    pub(crate) peer_ns: f64,
    /// What each side achieved, to show that they did the same work: a name, ours and the peer's.
    pub(crate) work: Vec<(&'static str, f64, f64)>,
}

/// What one side did in one round.
pub(crate) struct Lap {
    pub(crate) ns: f64,
    pub(crate) work: Vec<(&'static str, f64)>,
}

impl Lap {
    pub(crate) fn median(mut laps: Vec<Self>) -> Self {
        laps.sort_by(|a, b| a.ns.total_cmp(&b.ns));
        laps.swap_remove(laps.len() / 2)
    }

    pub(crate) fn mean(laps: &[Self]) -> Self {
        let mean = |figure: &dyn Fn(&Self) -> f64| laps.iter().map(figure).sum::<f64>() / laps.len() as f64;
        let work =
            laps[0].work.iter().enumerate().map(|(index, (what, _))| (*what, mean(&|lap| lap.work[index].1)));
        Self { ns: mean(&|lap| lap.ns), work: work.collect() }
    }
}

/// The nanoseconds that `work` takes.
pub(crate) fn time(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_nanos() as f64
}

impl Race {
    pub(crate) fn run(scene: String, mut ours: impl FnMut() -> Lap, mut peer: impl FnMut() -> Lap) -> Self {
        eprintln!("timing {scene}");
        let (ours, peer) = (0..ROUNDS).map(|_| (ours(), peer())).unzip();
        Self::between(scene, &Lap::median(ours), &Lap::median(peer))
    }

    /// For a slow peer. Surefoot does all the work in every round, and the peer does an equal share of it in each.
    pub(crate) fn run_shared(
        scene: String,
        mut ours: impl FnMut() -> Lap,
        mut peer: impl FnMut(usize) -> Lap,
    ) -> Self {
        eprintln!("timing {scene}");
        let (ours, peer): (_, Vec<_>) = (0..ROUNDS).map(|round| (ours(), peer(round))).unzip();
        Self::between(scene, &Lap::median(ours), &Lap::mean(&peer))
    }

    pub(crate) fn between(scene: String, ours: &Lap, peer: &Lap) -> Self {
        let work = ours.work.iter().zip(&peer.work).map(|(ours, peer)| (ours.0, ours.1, peer.1)).collect();
        Self { scene, ns: ours.ns, peer_ns: peer.ns, work }
    }

    pub(crate) fn ratio(&self) -> f64 {
        self.peer_ns / self.ns
    }

    pub(crate) fn json(&self) -> Value {
        let mut row = json!({ "scene": self.scene, "ns": self.ns, "peer_ns": self.peer_ns });
        for (what, ours, peer) in &self.work {
            (row[what], row[format!("peer_{what}")]) = (json!(ours), json!(peer));
        }
        row
    }
}
