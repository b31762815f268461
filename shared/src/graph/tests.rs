use super::*;
use crate::syntax::Tag::*;

/// "Rosa packed 3 boxes" and, as the question, "Which box broke".
fn boxes(entity_aware: bool) -> Graphs {
    let parse = Parse {
        tags: vec![Propn, Verb, Num, Noun, Det, Noun, Verb],
        heads: vec![Some(1), None, Some(3), Some(1), Some(5), Some(6), None],
    };
    let in_question = [false, false, false, false, true, true, true];
    Graphs::build(
        &["Rosa", "packed", "3", "boxes", "Which", "box", "broke"],
        &parse,
        &in_question,
        entity_aware,
    )
}

/// For each word, the words that it reads.
fn sources(edges: &[Edge]) -> Vec<Vec<usize>> {
    edges
        .chunk_by(|a, b| a.to == b.to)
        .map(|row| row.iter().map(|edge| edge.from).collect())
        .collect()
}

fn weight(edges: &[Edge], from: usize, to: usize) -> f32 {
    edges.iter().find(|edge| (edge.from, edge.to) == (from, to)).unwrap().weight
}

#[test]
fn links_follow_equations_4_and_5() {
    let graphs = boxes(true);
    assert_eq!(graphs.entity_links, [(3, 5)]);
    assert_eq!(graphs.neighbour_links, [(1, 5), (2, 5), (3, 4), (3, 6)]);
}

#[test]
fn the_four_graphs_come_in_order() {
    let expected: [[&[usize]; 7]; 4] = [
        [&[0, 1], &[1], &[2, 3], &[1, 3], &[4, 5], &[3, 5, 6], &[6]],
        [&[0, 1], &[0, 1, 3], &[2, 3], &[1, 2, 3, 5], &[4, 5], &[3, 4, 5, 6], &[5, 6]],
        [&[0, 1], &[1], &[2, 3], &[1, 3], &[3, 4, 5], &[1, 2, 5, 6], &[3, 6]],
        [
            &[0, 1],
            &[0, 1, 3, 5],
            &[2, 3, 5],
            &[1, 2, 3, 4, 6],
            &[3, 4, 5],
            &[1, 2, 4, 5, 6],
            &[3, 5, 6],
        ],
    ];
    assert_eq!(boxes(true).adjacency.map(|edges| sources(&edges)), expected);
}

#[test]
fn weights_are_normalised_by_degree() {
    let [directed, undirected, ..] = boxes(true).adjacency;
    let cases = [
        (weight(&directed, 3, 5), 1.0 / 3.0),
        (weight(&directed, 1, 0), 1.0 / 6.0_f32.sqrt()),
        (weight(&directed, 1, 1), 1.0 / 3.0_f32.sqrt()),
        (weight(&undirected, 3, 5), 0.25),
        (weight(&undirected, 0, 0), 0.5),
        (weight(&undirected, 1, 3), 1.0 / 12.0_f32.sqrt()),
    ];
    assert!(cases.iter().all(|(found, expected)| (found - expected).abs() < 1e-6), "{cases:?}");
    assert!(undirected.iter().all(|edge| edge.weight == weight(&undirected, edge.to, edge.from)));
}

#[test]
fn the_ablation_leaves_the_plain_trees() {
    let graphs = boxes(false);
    assert!(graphs.entity_links.is_empty() && graphs.neighbour_links.is_empty());
    let directed: [&[usize]; 7] = [&[0, 1], &[1], &[2, 3], &[1, 3], &[4, 5], &[5, 6], &[6]];
    assert_eq!(sources(&graphs.adjacency[0]), directed);
    assert_eq!(graphs.adjacency[..2], graphs.adjacency[2..]);
}

#[test]
fn only_nouns_link_and_only_from_context_to_question() {
    let words = ["Plants", "grow", "plant", "plants", "grow", "plants"];
    let parse = Parse { tags: vec![Noun, Verb, Verb, Noun, Verb, Noun], heads: vec![None; 6] };
    let graphs = Graphs::build(&words, &parse, &[true, true, false, false, false, false], true);
    assert_eq!(graphs.entity_links, [(3, 0), (5, 0)]);
}

#[test]
fn a_link_along_a_tree_edge_counts_once() {
    let parse = Parse { tags: vec![Noun, Noun], heads: vec![None, Some(0)] };
    let build =
        |entity_aware| Graphs::build(&["cups", "cup"], &parse, &[false, true], entity_aware);
    assert_eq!(build(true).entity_links, [(0, 1)]);
    assert_eq!(build(true).neighbour_links, []);
    assert_eq!(build(true).adjacency, build(false).adjacency);
}

#[test]
fn no_words_give_no_edges() {
    assert!(Graphs::build(&[], &Parse::default(), &[], true).adjacency.iter().all(Vec::is_empty));
}
