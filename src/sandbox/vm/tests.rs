//! Safe code cannot break a VM, whatever it does.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use super::*;
use crate::rules::Cell;

const LIST: Slot = Slot::new(0);
const EMPTY: Slot = Slot::new(1);
const CELLS: Pool = Pool::new(0);

/// Its host data is counted by `through`, which holds a copy while it calls its argument.
fn vm() -> Vm<Rc<()>> {
    let build = |set_up: &SetUp<'_, Rc<()>>| {
        set_up.hold(LIST, &set_up.table(4, 0));
        set_up.hold_pool(CELLS, (0..4).map(|_| set_up.table(0, 0)));
        set_up.define(&set_up.globals(), "through", |stack| {
            let _copy = stack.host().clone();
            // What follows an interruption has no effect.
            _ = stack.call(0);
            stack.pop(1);
            stack.push_bytes(b"done")?;
            Ok(1)
        });
    };
    Vm::new(Rc::new(()), 1 << 20, build).unwrap()
}

#[test]
fn errors_and_halts_pass_no_destructor() {
    for (source, expected) in [
        ("assert(through(function() end) == 'done')", "Ok(true)"),
        ("assert(select(2, pcall(through, function() error(7) end)) == 7)", "Ok(true)"),
        (
            "through(function() through(function() error('oops', 0) end) end)",
            "Err(Error(\"oops\"))",
        ),
        ("pcall(through, function() while true do end end)", "Err(OutOfSteps)"),
        ("coroutine.wrap(through)(function() return ('x'):rep(1e7) end)", "Err(OutOfMemory)"),
    ] {
        let mut vm = vm();
        let (result, _) =
            vm.run(100_000_000 >> (8 * u8::from(source.contains("while"))), |stack| {
                let _copy = stack.host().clone();
                stack.compile("=test", source).and_then(|()| stack.call(0)).is_ok()
            });
        assert_eq!((format!("{result:?}").as_str(), Rc::strong_count(vm.host())), (expected, 1));
    }
}

#[test]
fn misuse_panics() {
    let misuses: [fn(&mut Stack<'_, Rc<()>>); 12] = [
        |stack| _ = stack.kind(-1),
        |stack| stack.pop(1),
        |stack| (0..100).for_each(|_| stack.push_nil()),
        |stack| _ = stack.call(0),
        |stack| _ = stack.set_pair(1),
        |stack| _ = stack.watch(EMPTY),
        |stack| stack.push_pool_entry(CELLS, 4),
        |stack| _ = stack.push_cells(CELLS, 2, &[Cell::new(2, 0)]),
        |stack| _ = stack.fill_cells(LIST, CELLS, 2, &[Cell::new(0, 0); 5]),
        |stack| _ = stack.fill_grid(LIST, CELLS, 2, &[0; 7]),
        |stack| stack.remove_entry(LIST, 0),
        |stack| {
            _ = stack
                .fill_cells(LIST, CELLS, 2, &[])
                .map(|()| (0..5).for_each(|_| stack.append_entry(LIST, CELLS, 0)))
        },
    ];
    for (number, misuse) in misuses.into_iter().enumerate() {
        // A panic leaves the meter of its thread in use.
        let attempt = move || catch_unwind(AssertUnwindSafe(|| vm().run(1000, misuse).0.is_ok()));
        assert!(std::thread::spawn(attempt).join().unwrap().is_err(), "misuse {number}");
    }
}

#[test]
#[should_panic]
fn a_snapshot_fits_no_other_vm() {
    let snapshot = vm().snapshot();
    vm().restore(Some(&snapshot));
}

#[test]
#[should_panic(expected = "can set up no other")]
fn no_vm_is_set_up_within_a_run() {
    _ = vm().run(1000, |_| drop(vm()));
}
