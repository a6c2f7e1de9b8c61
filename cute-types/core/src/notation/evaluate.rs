//! Evaluates a tree on a stack of operands. Values are large, so recursion would overflow.

use super::mistake::Mistake;
use super::{Evaluated, Kind, Node, SpannedError};
use crate::calls::Answer;
use crate::operation::{Operation, Parameter};
use crate::value::Value;
use crate::{Cause, DynLayout, DynSwizzle, Error, ErrorKind, IntTuple, MAX_LEAVES, Tiler};

/// The operands that may wait at once. Most expressions take the stack that is cheaper to set up.
const SMALL_STACK: usize = 12;
const LARGE_STACK: usize = 128;

const NOT_A_VALUE: Mistake = Mistake::NotA("a layout, a tuple or an integer");

type Outcome<T> = Result<T, SpannedError>;

impl Node<'_> {
    /// The result of the algebra or of a hardware call.
    pub fn evaluate(self) -> Outcome<Evaluated> {
        self.run(false)
    }

    /// The result, which must be one of the algebra.
    pub fn value(self) -> Outcome<Value> {
        self.operand(self.run(false)?)
    }

    /// The result as a layout. A shape stands for its column-major layout.
    pub fn layout(self) -> Outcome<DynLayout> {
        self.to_layout(&self.value()?)
    }

    /// Like [`value`](Self::value), but a `?` in a tuple, shape or stride stays in the result, and
    /// is checked as if it were 1.
    pub fn pattern(self) -> Outcome<Value> {
        self.operand(self.run(true)?)
    }

    /// The width of the elements, if it was written behind `smem_ptr[Nb]` or computed from a layout
    /// that was.
    pub fn pointer_bits(self) -> Option<i64> {
        let integer = |index: usize| self.child(index).value().ok()?.to_int().ok();
        let operation = match self.kind() {
            Kind::Pointer(bits) => return Some(bits),
            Kind::AsLayout => return self.child(0).pointer_bits(),
            Kind::Call(operation) => operation,
            _ => return None,
        };
        let bits = self
            .child(usize::from(operation.parameters()[0] == Parameter::Tuple))
            .pointer_bits()?;
        match operation {
            Operation::Upcast => bits.checked_mul(integer(1)?),
            Operation::Downcast => bits.checked_div(integer(1)?),
            Operation::RecastLayout => bits.checked_mul(integer(2)?)?.checked_div(integer(1)?),
            _ => Some(bits),
        }
    }

    fn run(self, keep_run_time: bool) -> Outcome<Answer> {
        let mut height = 0;
        let (mut is_small, mut has_deferred) = (true, false);
        for node in self.subtree() {
            if node.is_deferred() {
                has_deferred = true;
                continue;
            }
            if has_deferred && !matches!(node.kind(), Kind::Hardware(_)) {
                if let Some(call) = node.children().find(|child| child.is_deferred()) {
                    return Err(call.refuse(NOT_A_VALUE));
                }
            }
            height = height + 1 - node.operand_places();
            is_small &= height <= SMALL_STACK;
            match node.kind() {
                Kind::Name => return Err(node.refuse(Mistake::UnknownName)),
                Kind::Const => return Err(node.refuse(Mistake::Constant)),
                Kind::RunTime if !keep_run_time => return Err(node.refuse(Mistake::RunTimeLeaf)),
                _ if height > LARGE_STACK => {
                    return Err(node.refuse(Mistake::TooManyOperands(LARGE_STACK)));
                }
                _ => {}
            }
        }
        if is_small {
            self.run_on::<SMALL_STACK>()
        } else {
            self.run_on::<LARGE_STACK>()
        }
    }

    #[inline(never)]
    fn run_on<const CAPACITY: usize>(self) -> Outcome<Answer> {
        let (mut stack, mut height) = ([Value::Bool(false); CAPACITY], 0);
        let mut nodes = self.subtree().peekable();
        while let Some(node) = nodes.next() {
            let base = height - node.operand_places();
            let operands = &stack[base..height];
            stack[base] = match node.kind() {
                Kind::Int(value) => Value::int(value),
                Kind::Hardware(call) if nodes.peek().is_none() => return node.ask(call, operands),
                Kind::Hardware(_) if node.is_deferred() => continue,
                _ => node.apply(operands)?,
            };
            height = base + 1;
        }
        Ok(Answer::Value(stack[0]))
    }

    /// Its result, from the values of its children.
    pub fn apply(self, operands: &[Value]) -> Outcome<Value> {
        match self.kind() {
            Kind::Int(value) => Ok(Value::int(value)),
            Kind::RunTime => Ok(Value::Tuple(IntTuple::RUN_TIME)),
            // A hardware call reads its words from the tree, and `run` has refused the other two.
            Kind::Free | Kind::Word | Kind::Name | Kind::Const => Ok(Value::Tuple(IntTuple::FREE)),
            Kind::Tuple => Value::tuple(operands).map_err(|cause| self.not_a("a tuple", cause)),
            Kind::Basis(mode) => self.basis(&operands[0], mode),
            Kind::List => self.list(operands),
            Kind::Layout => self.with_stride(&operands[0], &operands[1]),
            Kind::Swizzled => self.with_swizzle(operands),
            Kind::Pointer(_) | Kind::AsLayout => {
                self.child(0).to_layout(&operands[0]).map(Value::Layout)
            }
            Kind::Call(operation) => operation
                .apply(operands)
                .map_err(|error| self.culprit(operation, operands, &error).blame(error)),
            Kind::Hardware(call) => self.operand(self.ask(call, operands)?),
        }
    }

    fn list(self, operands: &[Value]) -> Outcome<Value> {
        let refuse = |cause| self.not_a("a tiler", cause);
        let mut modes = [Tiler::KEEP; MAX_LEAVES];
        for (mode, operand) in modes.iter_mut().zip(operands) {
            *mode = operand.to_tiler().map_err(refuse)?;
        }
        Tiler::by_mode(&modes[..operands.len()])
            .map(Value::Tiler)
            .map_err(refuse)
    }

    fn basis(self, scale: &Value, mode: i64) -> Outcome<Value> {
        match scale {
            Value::Tuple(scale) if !scale.is_tuple() => scale.inside(mode).map(Value::Tuple),
            _ => Err(Cause::WrongOperand),
        }
        .map_err(|cause| self.not_a("a basis stride", cause))
    }

    fn with_stride(self, shape: &Value, stride: &Value) -> Outcome<Value> {
        let shape = self.child(0).to_integers(shape, "a shape")?;
        let stride = self.child(1).to_integers(stride, "a stride")?;
        let layout = DynLayout::from_parts(shape, stride);
        if !shape.congruent(&stride) {
            let at_fault = first_difference(self.child(0), self.child(1));
            return DynLayout::new(&shape, &stride)
                .map(Value::Layout)
                .map_err(|error| at_fault.blame(error));
        }
        layout.validated().map(Value::Layout).map_err(|cause| {
            let error = Error::algebra(&text![&layout, " is not a layout"], cause);
            self.child(0)
                .extent_at_fault(cause)
                .unwrap_or(self)
                .blame(error)
        })
    }

    fn with_swizzle(self, operands: &[Value]) -> Outcome<Value> {
        let (written, offset) = (self.child(0), self.child(1));
        let parameters = written.to_integers(&operands[0], "a swizzle")?;
        if parameters.depth() > 1 || !parameters.is_known() {
            return Err(written.refuse(Mistake::SwizzleArity));
        }
        let swizzle = DynSwizzle::new(parameters.leaf(0), parameters.leaf(1), parameters.leaf(2))
            .map_err(|cause| written.not_a("a swizzle", cause))?;
        let offset = operands[1]
            .to_int()
            .map_err(|_| offset.refuse(Mistake::NotA("an offset")))?;
        let layout = self.child(2).to_layout(&operands[2])?;
        layout
            .swizzled(swizzle, offset)
            .map(Value::Layout)
            .map_err(|error| self.blame(error))
    }

    /// The operand that a refusal of this call is about.
    fn culprit(self, operation: Operation, operands: &[Value], error: &Error) -> Self {
        let misfit = operands.iter().enumerate().position(|(index, operand)| {
            match operation.parameter(index) {
                Parameter::Any if matches!(operation, Operation::Coalesce | Operation::Filter) => {
                    operand.to_layout().is_err()
                }
                Parameter::Any => matches!(operand, Value::Bool(_) | Value::Sliced(..)),
                Parameter::Layout => operand.to_layout().is_err(),
                Parameter::Shape => operand.to_shape().and_then(|shape| shape.size()).is_err(),
                Parameter::Tiler => operand.to_tiler().is_err(),
                Parameter::Tuple => operand.to_tuple().is_err(),
                Parameter::Int => operand.to_int().is_err(),
            }
        });
        let coordinate_first = operation.parameter(0) == Parameter::Tuple;
        let usual = usize::from(!coordinate_first && operands.len() > 1);
        let operand = self.child(misfit.unwrap_or(usual));
        match error.kind() {
            ErrorKind::Algebra(cause) => operand.extent_at_fault(cause).unwrap_or(operand),
            _ => operand,
        }
    }

    fn extent_at_fault(self, cause: Cause) -> Option<Self> {
        let Cause::ExtentBelowOne { extent } = cause else {
            return None;
        };
        match self.kind() {
            Kind::Int(value) if value == extent => Some(self),
            Kind::Tuple | Kind::List => {
                self.children().find_map(|mode| mode.extent_at_fault(cause))
            }
            _ => None,
        }
    }

    fn operand(self, answer: Answer) -> Outcome<Value> {
        answer.to_value().ok_or_else(|| self.refuse(NOT_A_VALUE))
    }

    /// Its `value` as a layout.
    pub fn to_layout(self, value: &Value) -> Outcome<DynLayout> {
        value
            .to_layout()
            .map_err(|cause| self.not_a("a layout", cause))
    }

    fn to_integers(self, value: &Value, wanted: &'static str) -> Outcome<IntTuple> {
        let tuple = value
            .to_tuple()
            .map_err(|cause| self.not_a(wanted, cause))?;
        if (0..tuple.leaf_count()).any(|index| tuple.is_free(index)) {
            let free = self.subtree().find(|node| node.kind() == Kind::Free);
            let error = Error::new(
                ErrorKind::Algebra(Cause::WrongOperand),
                &text![&tuple, " is not ", wanted],
                &text![
                    "`_` keeps a mode in a tiler or a slice; a run-time number in a type is `?`"
                ],
            );
            return Err(free.unwrap_or(self).blame(error));
        }
        Ok(tuple)
    }

    pub(super) fn not_a(self, wanted: &'static str, cause: Cause) -> SpannedError {
        let bare = self.refuse(Mistake::NotA(wanted));
        if cause == Cause::WrongOperand {
            return bare;
        }
        let error = Error::algebra(&text![bare.error.message()], cause);
        self.extent_at_fault(cause).unwrap_or(self).blame(error)
    }

    pub(super) fn blame(self, error: Error) -> SpannedError {
        SpannedError {
            span: self.span(),
            error,
        }
    }
}

/// The innermost part of `stride` that does not nest as `shape` does.
fn first_difference<'tree>(shape: Node<'tree>, stride: Node<'tree>) -> Node<'tree> {
    fn modes(node: Node<'_>) -> Option<usize> {
        matches!(node.kind(), Kind::Tuple | Kind::List).then(|| node.child_count())
    }
    fn find<'tree>(shape: Node<'tree>, stride: Node<'tree>) -> Option<Node<'tree>> {
        match (modes(shape), modes(stride)) {
            (None, None) => None,
            (left, right) if left != right => Some(stride),
            _ => shape
                .children()
                .zip(stride.children())
                .find_map(|(shape, stride)| find(shape, stride)),
        }
    }
    find(shape, stride).unwrap_or(stride)
}
