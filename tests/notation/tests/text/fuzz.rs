//! Seeded inputs that must neither panic nor hang. `NOTATION_FUZZ` sets how many of each kind.

use std::panic::catch_unwind;
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::time::Duration;

use cute_types_core::notation::{Dialect, Tree, evaluate};
use cute_types_vectors::{Case, read};
use fastrand::Rng;

/// Calls that the vectors lack.
const MORE_SEEDS: &[&str] = &[
    "umma_descs(tile_to_shape(Sw<3,3,3> o 0 o (8,64):(64,1), (128,128,4)), f16, K, 64)",
    "gmma_descs(Sw<2,3,3> o 0 o ((32,2),(8,4),2):((1,1024),(32,256),2048), bf16, MN, 64)",
    "tma_tile(Sw<3,3,3> o 0 o (128,(64,2),4):(64,(1,8192),16384), f16, staged)",
    "tma_tile((32,512,2):(1,32,16384), f32)",
    "sectors((32,4,2):(4,1,128), f32)",
    "bank_conflicts(Sw<2,2,3> o 8 o ((8,4),(4,2)):((32,4),(1,16)), f32)",
    "find_swizzle((8,16):(16,1), f32, (8,4):(1,8), (16,2):(8,1))",
    "is_bijective(Sw<2,0,-2> o 4 o (3,4,5):(7,2,3))",
    "cosize(Sw<3,1,4> o 5 o (7,9,3):(5,33,-2))",
    "recast_layout(Sw<3,4,3> o smem_ptr[16b] o (8,64):(64,1), 16, 128)",
    "tensor<ptr<f16, smem, align<1024>, S<3,4,3>> o (8,?{i64 div=8}):(64,1)>",
    "gA : Sw<3,4,3>_smem_sparse<2>_subptr[4b](0x400.0) o (_8,_256):(_256,_m1):",
    "tensor(raw_ptr(0x00007f00: f32, generic, align<4>) o (8,4):(4,1), data=[[1.5]])",
    ">>> ((4,8):(8,1)).compose(2, 4).with_shape(2, 4)(_,1)",
    "!cute.memref<f32, gmem, S<1,2,3>, \"const Layout<tuple<C<(int)4>>&, constant<int, 4>>\">",
];

const PIECES: &str = "( ) [ ] < > , : :: ; . = ! _ ? o ∘ - − \" { } {} {N} 0 1 -1 _2 0x 16b \
    4611686018427387904 9223372036854775807 é \u{feff} # /* A cute:: None Int< Shape< Layout< \
    Sw< Sw<3,4,3> smem_ptr[16b] _smem_ptr (unset) composition( make_composed_layout( size<0>( \
    upcast<2>( make_layout( LayoutRight stride= mode=[0] Layout_K_SW128_Atom( umma_desc( f16 K";

/// Valid expressions, in groups that are drawn from equally often.
struct Seeds(Vec<Vec<String>>);

impl Seeds {
    fn new() -> Self {
        let files = "algebra algebra soundness pitfalls descriptors instruction_descriptors";
        let expressions = |file| read::<Case>(file).into_iter().map(|case| case.expr);
        let groups = files.split(' ').map(|file| expressions(file).collect());
        let more = MORE_SEEDS.iter().map(|seed| seed.to_string()).collect();
        Self(groups.chain([more]).collect())
    }

    /// The words and numbers of one seed, and each character between them.
    fn tokens(&self, random: &mut Rng) -> Vec<String> {
        let group = random.choice(&self.0).unwrap();
        let characters: Vec<char> = random.choice(group).unwrap().chars().collect();
        let is_word = |character: &char| character.is_alphanumeric() || *character == '_';
        let tokens = characters.chunk_by(|a, b| is_word(a) && is_word(b));
        tokens.map(String::from_iter).collect()
    }
}

/// Mostly refused by the parser.
fn damaged(seeds: &Seeds, random: &mut Rng) -> String {
    let pieces: Vec<&str> = PIECES.split(' ').chain([" ", " o "]).collect();
    let (mut tokens, edits) = match random.bool() {
        true => (seeds.tokens(random), random.usize(1..3)),
        false => (Vec::new(), random.usize(1..10)),
    };
    for _ in 0..edits {
        let at = random.usize(..=tokens.len());
        let replaced = at..tokens.len().min(at + random.usize(..2));
        tokens.splice(replaced, random.choice(&pieces).map(|it| it.to_string()));
    }
    tokens.concat()
}

/// Still in the notation, so that it reaches the rules.
fn renumbered(seeds: &Seeds, random: &mut Rng) -> String {
    let mut tokens = seeds.tokens(random);
    let numbers = (0..tokens.len()).filter(|at| tokens[*at].parse::<i64>().is_ok());
    let numbers: Vec<usize> = numbers.collect();
    for _ in 0..random.usize(1..5) {
        let power = 1_i64 << random.u32(..63);
        let number = match random.u8(..8) {
            0 | 1 => random.i64(0..10),
            2 => 1 << random.u32(..12),
            3 => power,
            4 => -power,
            5 => power + random.i64(-2..=2),
            6 => random.i64(..=power).rem_euclid(power),
            _ => (i64::MAX - random.i64(0..9)) / random.i64(1..9),
        };
        if let Some(at) = random.choice(&numbers) {
            tokens[*at] = number.to_string();
        }
    }
    tokens.concat()
}

fn exercise(source: &str) {
    let in_macro = Tree::parse_list(source, Dialect::Rust).and_then(|tree| tree.root().pattern());
    let printed = evaluate(source).map(|result| result.to_string());
    for refusal in [printed.err(), in_macro.err()].into_iter().flatten() {
        assert!(source.get(refusal.span).is_some());
        assert!(!refusal.error.message().is_empty());
    }
}

fn fuzz(input: fn(&Seeds, &mut Rng) -> String) {
    const PATIENCE: Duration = Duration::from_secs(20);
    let count = std::env::var("NOTATION_FUZZ").map_or(8_000, |count| count.parse().unwrap());
    let (sender, started) = sync_channel(64);
    let worker = std::thread::spawn(move || {
        let (seeds, mut random) = (Seeds::new(), Rng::with_seed(7));
        let panics = |source: &String| {
            sender.send(source.clone()).unwrap();
            catch_unwind(|| exercise(source)).is_err()
        };
        let sources = (0..count).map(|_: usize| input(&seeds, &mut random));
        Vec::from_iter(sources.filter(panics).take(20))
    });
    let mut current = String::new();
    loop {
        match started.recv_timeout(PATIENCE) {
            Ok(source) => current = source,
            Err(RecvTimeoutError::Timeout) => panic!("this hangs: {current}"),
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    let panicked = worker.join().unwrap();
    assert!(panicked.is_empty(), "these panic: {panicked:#?}");
}

#[test]
fn damaged_text() {
    fuzz(damaged);
}

#[test]
fn extreme_numbers() {
    fuzz(renumbered);
}
