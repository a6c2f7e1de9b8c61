//! Calls of the value engine as calls of the type engine.

use cute_types_core::internal::{Operation, Value};
use cute_types_core::notation::{Dialect, Kind, Node, Tree, evaluate};
use cute_types_oracle::{Dice, OPERATIONS, Scale, Term, basis, parse};
use cute_types_vectors::{Case, read, topic};

use crate::write;

/// One step of an expression, with its operands evaluated.
struct Step {
    operation: String,
    operands: Vec<String>,
    /// How the value engine is asked for it.
    call: String,
    succeeds: bool,
}

fn step(node: Node<'_>) -> Option<Step> {
    let values: Vec<Value> = node
        .children()
        .map(|operand| operand.value().ok())
        .collect::<Option<_>>()?;
    let mut operands: Vec<String> = values.iter().map(Value::to_string).collect();
    let succeeds = node.value().is_ok();
    let (operation, call) = match node.kind() {
        Kind::Call(operation) => {
            let call = format!("{}({})", operation.name(), operands.join(", "));
            let mut name = format!("{operation:?}");
            match (operation, operands.len()) {
                (Operation::MakeLayout, 4..) => {
                    (name, operands) = (
                        "FromModes".into(),
                        vec![format!("[{}]", operands.join(","))],
                    );
                }
                // The macros dice the tiler and the coordinate first, which the whole expressions test.
                (Operation::TileAndOffset, 4) => return None,
                (Operation::PartitionAndOffset, 4) => {
                    let pair = operands.split_off(2).join(",");
                    operands.push(format!("({pair})"));
                }
                (Operation::Get | Operation::Select, 3..) => {
                    let indices = operands.split_off(1).join(",");
                    operands.push(format!("({indices})"));
                }
                (Operation::Crd2idx, 3) => {
                    let layout = operands.split_off(1).join(":");
                    evaluate(&layout).ok()?;
                    operands.push(layout);
                }
                _ => {}
            }
            (name, call)
        }
        Kind::Layout if !succeeds => ("WithStride".into(), operands.join(":")),
        Kind::Swizzled if !succeeds => ("WithSwizzle".into(), node.text().into()),
        _ => return None,
    };
    Some(Step {
        operation,
        operands,
        call,
        succeeds,
    })
}

fn steps(expression: &str) -> Vec<Step> {
    match Tree::parse(expression, Dialect::Text) {
        Ok(tree) => tree.root().subtree().filter_map(step).collect(),
        Err(_) => Vec::new(),
    }
}

/// A case for the whole of an expression that has a result: the macro on literals, against the macro
/// with a type in the place of each operand.
fn through_aliases(expression: &str) -> Option<String> {
    let tree = Tree::parse(expression, Dialect::Text).ok()?;
    tree.root().value().ok()?;
    let calls = tree.root().subtree();
    let calls = calls.filter(|node| matches!(node.kind(), Kind::Call(_) | Kind::AsLayout));
    let mut operands: Vec<_> = calls.flat_map(Node::children).collect();
    operands.retain(|node| {
        let is_compound = matches!(
            node.kind(),
            Kind::Tuple | Kind::List | Kind::Layout | Kind::Swizzled
        );
        is_compound
            && !node
                .subtree()
                .any(|part| matches!(part.kind(), Kind::Call(_)))
    });
    operands.sort_by_key(|node| node.span().start);
    let mut aliased = expression.to_owned();
    for node in operands.into_iter().rev() {
        aliased.replace_range(node.span(), &format!("shape!({})", node.value().ok()?));
    }
    Some(format!(
        "Case::whole::<shape!({aliased}), shape!({expression})>({expression:?}),\n"
    ))
}

/// Calls nested two or three deep, one for each operation in each round.
pub fn nested(seed: u64, rounds: u64) -> Vec<String> {
    let mut dice = Dice::from_seed(seed, Scale::Small);
    let value = |call: &Term| Some(parse(&evaluate(&call.to_string()).ok()?.to_string()));
    let names = (0..rounds).flat_map(|_| OPERATIONS);
    names
        .map(|name| {
            let depth = 2 + dice.below(2);
            dice.nested(name, depth, &value).to_string()
        })
        .collect()
}

impl Step {
    fn types(&self, spell: &mut dyn FnMut(&str) -> String) -> String {
        let operands = (0..3).map(|index| match self.operands.get(index) {
            Some(operand) => format!("shape!({})", spell(operand)),
            None => "()".into(),
        });
        operands.collect::<Vec<_>>().join(", ")
    }

    fn with_static_leaves(&self) -> String {
        let Self {
            operation, call, ..
        } = self;
        let operands = self.types(&mut str::to_owned);
        let literal = if self.succeeds {
            format!("shape!({call})")
        } else {
            "()".into()
        };
        format!("Case::new::<op::{operation}, {operands}, {literal}>({call:?}),\n")
    }

    /// The same call with about a third of its numbers known only at run time.
    fn with_run_time_leaves(&self, dice: &mut Dice) -> String {
        let Self {
            operation, call, ..
        } = self;
        let mixed = self.types(&mut |operand| hide_numbers(operand, dice));
        let fixed = self.types(&mut str::to_owned);
        let hidden = mixed.replace("shape!", "");
        format!("(twin::<op::{operation}, {mixed}, ({fixed})>, {call:?}, {hidden:?}),\n")
    }
}

/// 0 and ±1 stay, since the algebra drops such modes only where it knows of them.
fn hide_numbers(operand: &str, dice: &mut Dice) -> String {
    let swizzle = operand.find('>').map_or(0, |end| end + 1);
    let mut hidden = operand[..swizzle].to_owned();
    for piece in
        operand[swizzle..].split_inclusive(|mark: char| !mark.is_ascii_digit() && mark != '-')
    {
        let rest = piece.trim_start_matches(|mark: char| mark.is_ascii_digit() || mark == '-');
        let number = &piece[..piece.len() - rest.len()];
        if !["", "0", "1", "-1"].contains(&number) && !hidden.ends_with('@') && dice.one_in(3) {
            hidden.extend(["?", rest]);
        } else {
            hidden.push_str(piece);
        }
    }
    hidden
}

/// Compositions of powers of two, for which the type engine has a rule of its own.
fn binary_compositions(seed: u64, count: u64) -> impl Iterator<Item = Step> {
    let mut dice = Dice::from_seed(seed, Scale::Small);
    let mut layout = move |strides: &[i64]| {
        let leaves = (0..=dice.below(3)).map(|_| {
            (
                (1 << dice.below(4)).to_string(),
                strides[dice.below(strides.len())].to_string(),
            )
        });
        let (shape, stride): (Vec<_>, Vec<_>) = leaves.unzip();
        format!("({}):({})", shape.join(","), stride.join(","))
    };
    (0..count).flat_map(move |_| {
        let (a, b) = (
            layout(&[0, 1, 2, 4, 7, 8, 16, -24, 100]),
            layout(&[0, 1, 2, 4, 8, 16, 32, 64, 128]),
        );
        steps(&format!("composition({a}, {b})"))
    })
}

fn with_basis_strides<'a>(
    seed: u64,
    rounds: u64,
    names: impl Iterator<Item = &'a &'a str>,
) -> impl Iterator<Item = Step> {
    let mut dice = Dice::from_seed(seed, Scale::Small);
    let names = names.flat_map(move |name| (0..rounds.div_ceil(2)).map(move |_| name));
    let calls = names.filter_map(move |name| basis::Call::new(&mut dice, name));
    calls.flat_map(|call| steps(&call.to_string()))
}

/// Compositions whose right operand has basis strides.
fn compositions_by_axis(seed: u64, count: u64) -> impl Iterator<Item = Step> {
    let mut dice = Dice::from_seed(seed, Scale::Small);
    (0..count).flat_map(move |_| {
        let a = dice.layout();
        let [first, second, third] =
            [(); 3].map(|()| format!("{}@{}", dice.below(5), dice.below(a.modes().len().max(2))));
        steps(&format!(
            "composition({a}, (2,(3,4)):({first},({second},{third})))"
        ))
    })
}

fn write_chosen(name: &str, cases: impl Iterator<Item = String>) {
    println!("cargo::rerun-if-env-changed=CUTE_ONLY");
    let words = std::env::var("CUTE_ONLY").unwrap_or_default();
    write(
        name,
        cases.filter(|case| words.split(',').any(|word| case.contains(word))),
    );
}

pub fn write_all(seed: u64, rounds: u64) {
    let vectors = ["algebra", "soundness", "pitfalls"]
        .into_iter()
        .flat_map(read::<Case>);
    let mut on_shapes = read::<Case>("shapes");
    on_shapes.extend(
        ["basis", "tiles", "like", "swizzled"]
            .into_iter()
            .flat_map(|name| topic("tensors", name)),
    );
    let wholes: Vec<_> = on_shapes
        .iter()
        .filter_map(|case| through_aliases(&case.expr))
        .collect();
    let parts = vectors.chain(on_shapes).flat_map(|case| steps(&case.expr));
    write(
        "vectors",
        parts.map(|step| step.with_static_leaves()).chain(wholes),
    );

    let random = |scale, rounds| {
        let mut dice = Dice::from_seed(seed, scale);
        (0..rounds)
            .flat_map(|_| OPERATIONS)
            .flat_map(move |name| steps(&dice.call(name).to_string()))
    };
    let scales = random(Scale::Small, rounds)
        .chain(random(Scale::Large, rounds))
        .chain(random(Scale::Extreme, rounds));
    let scales = scales.chain(binary_compositions(seed, 40 * rounds));
    let names = OPERATIONS.iter().chain(basis::OPERATIONS);
    let scales = scales.chain(with_basis_strides(seed, rounds, names));
    let scales = scales.chain(compositions_by_axis(seed, 8 * rounds));
    // The steps of a nested call have each other's results as operands, refused ones included.
    let nested = nested(seed, rounds.div_ceil(3));
    let scales = scales.chain(nested.iter().flat_map(|call| steps(call)));
    let wholes = nested.iter().filter_map(|call| through_aliases(call));
    write_chosen(
        "random",
        scales.map(|step| step.with_static_leaves()).chain(wholes),
    );
    let mut dice = Dice::from_seed(seed, Scale::Small);
    write_chosen(
        "mixed",
        random(Scale::Small, rounds)
            .chain(with_basis_strides(
                seed,
                rounds,
                basis::OPERATIONS
                    .iter()
                    .filter(|name| !name.ends_with("_offset") && !name.starts_with("local_")),
            ))
            .map(|step| step.with_run_time_leaves(&mut dice)),
    );
}
