//! What can come before what, when a program runs.

use super::graph::Graph;

/// For each node, the nodes that are one step from it.
pub(super) struct Paths(Vec<Vec<usize>>);

/// One bit for each of up to 64 things that are followed together.
pub(super) type Bits = u64;

impl Paths {
    pub fn of(graph: &Graph, edges: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut steps = vec![Vec::new(); graph.size()];
        edges.into_iter().for_each(|(from, to)| steps[from].push(to));
        Self(steps)
    }

    /// Every path, from its end to its start.
    pub fn backward(graph: &Graph) -> Self {
        Self::of(graph, graph.edges().into_iter().map(|(from, to)| (to, from)))
    }

    /// For each node, whether it is one of `starts` or can be reached from one.
    pub fn reached_from(&self, starts: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let (mut reached, mut waiting) = (vec![false; self.0.len()], Vec::from_iter(starts));
        while let Some(node) = waiting.pop() {
            if !std::mem::replace(&mut reached[node], true) {
                waiting.extend(&self.0[node]);
            }
        }
        reached
    }

    /// For each node, the bits that arrive there. A node sends on those that it `makes`, and all that
    /// arrive but for those that it `stops`.
    pub fn spread(&self, makes: &[Bits], stops: &[Bits]) -> Vec<Bits> {
        let mut arrived = vec![0; self.0.len()];
        let mut has_news: Vec<bool> = makes.iter().map(|&bits| bits != 0).collect();
        // Most paths run with the text or against it, so a pass each way carries most bits together.
        let (nodes, mut waiting) = (0..makes.len(), Vec::new());
        let mut passes = nodes.clone().chain(nodes.rev());
        while let Some(node) = passes.next().or_else(|| waiting.pop()) {
            if !std::mem::take(&mut has_news[node]) {
                continue;
            }
            let sent = makes[node] | arrived[node] & !stops[node];
            for &next in &self.0[node] {
                if sent & !arrived[next] != 0 {
                    arrived[next] |= sent;
                    has_news[next] = true;
                    waiting.push(next);
                }
            }
        }
        arrived
    }
}
