//! The networks from which a search starts. Each has counted the neighbours in a way that suits some family of rules.

use super::network::{Network, Signal};

/// The neighbours clockwise from north, and the cell.
fn cells() -> [Signal; 9] {
    std::array::from_fn(Signal::input)
}

/// Adds up three numbers of two bits. The search picks among the bits and the carries.
fn add_three(network: &mut Network, [a, b, c]: [[Signal; 2]; 3]) {
    let [[_, carry], [twos, fours]] = [0, 1].map(|bit| {
        let half = network.half_sum(a[bit], b[bit]);
        network.sum(half, c[bit])
    });
    let [_, more_fours] = network.half_sum(twos, carry);
    network.half_sum(fours, more_fours);
}

/// For Life-like rules. The sum of a row serves three neighbourhoods, so it is as good as free.
fn by_rows(with_cell: bool) -> Network {
    let mut network = Network::new();
    let [n, ne, e, se, s, sw, w, nw, cell] = cells();
    let ends = [(nw, ne), (w, e), (sw, se)].map(|(a, b)| network.half_sum(a, b));
    let [above, through, below] = [(ends[0], n), (ends[1], cell), (ends[2], s)].map(|(a, b)| network.sum(a, b));
    network.fixed = network.nodes.len();
    add_three(&mut network, [above, below, if with_cell { through } else { ends[1] }]);
    network
}

/// For isotropic rules, whose letters go mostly by how many edges and corners are alive, and whether they lie opposite.
fn by_edges_and_corners() -> Network {
    let mut network = by_rows(false);
    let [n, ne, e, se, s, sw, w, nw, _] = cells();
    for pairs in [[(n, s), (w, e)], [(nw, se), (ne, sw)]] {
        let [a, b] = pairs.map(|(a, b)| network.half_sum(a, b));
        let [_, adjacent] = network.half_sum(a[0], b[0]);
        let [opposite, _] = network.half_sum(a[1], b[1]);
        network.or(a[0], b[0]);
        network.or(a[1], b[1]);
        network.or(opposite, adjacent);
    }
    network
}

/// For hexagonal rules and those of von Neumann. Some MAP rules use none of it.
fn by_opposites(with_diagonal: bool) -> Network {
    let mut network = Network::new();
    let [n, _, e, se, s, _, w, nw, _] = cells();
    let diagonal = if with_diagonal { (nw, se) } else { (Signal::ZERO, Signal::ZERO) };
    let pairs = [(n, s), (w, e), diagonal].map(|(a, b)| network.half_sum(a, b));
    add_three(&mut network, pairs);
    network
}

pub(super) fn all() -> [Network; 5] {
    [by_rows(false), by_rows(true), by_edges_and_corners(), by_opposites(true), by_opposites(false)]
}
