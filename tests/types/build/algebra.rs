//! Calls of the value engine as calls of the type engine.

use cute_types_core::internal::{Operation, Value};
use cute_types_core::notation::{Dialect, Kind, Node, Tree};
use cute_types_oracle::{Dice, OPERATIONS, Scale};
use cute_types_vectors::{Case, read};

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
                (Operation::Get | Operation::Select, 3..) => {
                    let indices = operands.split_off(1).join(",");
                    operands.push(format!("({indices})"));
                }
                (Operation::Crd2idx, 3) => {
                    let layout = operands.split_off(1).join(":");
                    cute_types_core::notation::evaluate(&layout).ok()?;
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
        format!("(twin::<op::{operation}, {mixed}, ({fixed})>, {call:?}),\n")
    }
}

/// 0 and 1 stay, since the algebra drops such modes only where it knows of them.
fn hide_numbers(operand: &str, dice: &mut Dice) -> String {
    let swizzle = operand.find('>').map_or(0, |end| end + 1);
    let mut hidden = operand[..swizzle].to_owned();
    for piece in
        operand[swizzle..].split_inclusive(|mark: char| !mark.is_ascii_digit() && mark != '-')
    {
        let rest = piece.trim_start_matches(|mark: char| mark.is_ascii_digit() || mark == '-');
        let number = &piece[..piece.len() - rest.len()];
        if !["", "0", "1"].contains(&number) && dice.one_in(3) {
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

pub fn write_all(seed: u64, rounds: u64) {
    let vectors = ["algebra", "soundness", "pitfalls"]
        .into_iter()
        .flat_map(read::<Case>);
    write(
        "vectors",
        vectors
            .flat_map(|case| steps(&case.expr))
            .map(|step| step.with_static_leaves()),
    );

    let random = |scale, rounds| {
        let mut dice = Dice::from_seed(seed, scale);
        (0..rounds)
            .flat_map(|_| OPERATIONS)
            .flat_map(move |name| steps(&dice.call(name).to_string()))
    };
    let scales = random(Scale::Small, 2 * rounds)
        .chain(random(Scale::Large, rounds))
        .chain(random(Scale::Extreme, rounds));
    let scales = scales.chain(binary_compositions(seed, 40 * rounds));
    write("random", scales.map(|step| step.with_static_leaves()));
    let mut dice = Dice::from_seed(seed, Scale::Small);
    write(
        "mixed",
        random(Scale::Small, rounds).map(|step| step.with_run_time_leaves(&mut dice)),
    );
}
