use super::*;

/// Words that are all ones, or all zeros, make carries and borrows run furthest.
fn awkward_numbers() -> Vec<BigUint> {
    let powers = [0_u32, 1, 63, 64, 65, 128, 200].map(|bits| BigUint::from(1_u8) << bits);
    powers.into_iter().flat_map(|power| [&power - 1_u8, &power * 3_u8 + 1_u8, power]).collect()
}

#[test]
fn multiples_agree_with_biguint() {
    let numbers = awkward_numbers();
    let mut from = Weights::zeros(numbers.len(), 1);
    numbers.iter().enumerate().for_each(|(row, number)| from.add_product(row, &number.to_u64_digits(), ONE));
    let terms: Vec<_> = (0..numbers.len() as u32).map(|row| (row, SMALL - 1)).collect();
    for terms in (1..10).flat_map(|count| terms.windows(count)) {
        let mut sum = Weights::zeros(1, 1);
        sum.add_multiples(0, &from, terms);
        assert_eq!(
            to_big(sum.row(0)),
            terms.iter().map(|&(row, factor)| &numbers[row as usize] * factor).sum()
        );
    }
}

#[test]
fn whole_sets_of_rows_agree_with_biguint() {
    let numbers = awkward_numbers();
    let set = |turn: usize, width| {
        let mut rows = Weights::zeros(numbers.len(), width);
        let turned = numbers.iter().cycle().skip(turn).take(numbers.len());
        turned.enumerate().for_each(|(row, number)| rows.add_product(row, &number.to_u64_digits(), ONE));
        rows
    };
    let sets: Vec<_> = (0..8).map(|turn| set(turn, if turn == 6 { 1 } else { 6 })).collect();
    let factors: [&Words; 3] = [&[SMALL - 1], &[SMALL - 1], &[u64::MAX, 1]];
    let terms: Vec<_> = sets.iter().zip(factors.into_iter().cycle()).collect();
    for terms in (0..=8).map(|count| &terms[..count]) {
        let mut sum = Weights::zeros(numbers.len(), 6);
        sum.add_each(numbers.len() - 1, terms);
        for row in 0..numbers.len() - 1 {
            let plain = terms.iter().map(|(from, factor)| to_big(from.row(row)) * to_big(factor));
            assert_eq!(to_big(sum.row(row)), plain.sum());
        }
        assert!(sum.row(numbers.len() - 1).is_empty());
    }
    let plain = numbers.iter().sum::<BigUint>() * u32::MAX;
    assert_eq!(sets[6].total(std::iter::repeat(u32::MAX)), plain);
}

#[test]
fn rows_agree_with_biguint() {
    let numbers = awkward_numbers();
    for (a, b) in numbers.iter().flat_map(|a| numbers.iter().map(move |b| (a, b))) {
        for start in &numbers {
            let mut rows = Weights::zeros(2, 1);
            rows.add_product(1, &start.to_u64_digits(), ONE);
            rows.add_product(1, &a.to_u64_digits(), &b.to_u64_digits());
            assert_eq!(rows.row(1), (start + a * b).to_u64_digits());
            rows.subtract(1, &start.to_u64_digits());
            if b.bits() > 0 {
                rows.divide(1, &b.to_u64_digits());
                assert_eq!(rows.row(1), a.to_u64_digits());
            }
            assert!(rows.row(0).is_empty());
        }
    }
}
