//! The same damage chain in plain `f64`: the price of not being exact.

fn times(a: &[f64], b: &[f64]) -> Vec<f64> {
    let mut product = vec![0.0; a.len() + b.len() - 1];
    for (shift, factor) in b.iter().enumerate() {
        product[shift..].iter_mut().zip(a).for_each(|(sum, chance)| *sum += chance * factor);
    }
    product
}

fn power(base: &[f64], exponent: usize) -> Vec<f64> {
    (0..exponent).fold(vec![1.0], |sum, _| times(&sum, base))
}

/// Each of `rolls` points of damage, equally likely, after Feel No Pain 5+.
fn felt(rolls: &[usize]) -> Vec<f64> {
    let mut felt = vec![0.0; rolls.iter().max().unwrap() + 1];
    for &roll in rolls {
        felt.iter_mut()
            .zip(power(&[1.0 / 3.0, 2.0 / 3.0], roll))
            .for_each(|(sum, chance)| *sum += chance / rolls.len() as f64);
    }
    felt
}

fn mean_lost(unsaved: &[f64], damage: &[f64], models: usize, each: usize) -> f64 {
    let all = models * each;
    let (mut state, mut next, mut lost) = (vec![0.0; all + 1], vec![0.0; all + 1], vec![0.0; all + 1]);
    state[0] = 1.0;
    for count in unsaved {
        lost.iter_mut().zip(&state).for_each(|(sum, chance)| *sum += count * chance);
        next.fill(0.0);
        next[all] = state[all];
        for (at, chance) in state[..all].iter().enumerate() {
            let left = each - at % each;
            damage
                .iter()
                .enumerate()
                .for_each(|(dealt, weight)| next[at + dealt.min(left)] += chance * weight);
        }
        std::mem::swap(&mut state, &mut next);
    }
    lost.iter().enumerate().map(|(wounds, chance)| wounds as f64 * chance).sum()
}

pub fn horde(attacks: usize, models: usize) -> f64 {
    let (ordinary, lethal) = ([13.0 / 18.0, 5.0 / 18.0], [1.0 / 6.0, 5.0 / 6.0]);
    let critical = times(&ordinary, &lethal);
    let attack = [
        1.0 / 3.0 + ordinary[0] / 2.0 + critical[0] / 6.0,
        ordinary[1] / 2.0 + critical[1] / 6.0,
        critical[2] / 6.0,
    ];
    mean_lost(&power(&attack, attacks), &felt(&[1]), models, 1)
}

pub fn heavy_guns(attacks: usize, models: usize, each: usize) -> f64 {
    mean_lost(&power(&[7.0 / 9.0, 2.0 / 9.0], attacks), &felt(&[2, 3, 4, 5, 6, 7]), models, each)
}
