//! The difference between two JSON values, so that a move does not send the whole game again.
//! `assets/play/change.js` applies it.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

/// What turns one value into another. Unlike in JSON Patch, an item that leaves the middle of a
/// list is one short change.
#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Change {
    Set(Value),
    /// The fields of an object that differ. `None` removes one.
    Fields(BTreeMap<String, Option<Change>>),
    /// The stretch of a list that differs.
    Splice {
        at: usize,
        remove: usize,
        insert: Vec<Value>,
    },
}

impl Change {
    /// `None` if the values are equal.
    pub fn between(old: &Value, new: &Value) -> Option<Change> {
        match (old, new) {
            (Value::Object(old), Value::Object(new)) => {
                let removed = old.keys().filter(|key| !new.contains_key(*key));
                let mut fields: BTreeMap<_, _> = removed.map(|key| (key.clone(), None)).collect();
                for (key, value) in new {
                    let change = match old.get(key) {
                        Some(before) => Change::between(before, value),
                        None => Some(Change::Set(value.clone())),
                    };
                    fields.extend(change.map(|change| (key.clone(), Some(change))));
                }
                (!fields.is_empty()).then_some(Change::Fields(fields))
            }
            (Value::Array(old), Value::Array(new)) => {
                let at = shared(old.iter(), new.iter());
                let (old, new) = (&old[at..], &new[at..]);
                let tail = shared(old.iter().rev(), new.iter().rev());
                let (remove, insert) = (old.len() - tail, new[..new.len() - tail].to_vec());
                (remove > 0 || !insert.is_empty()).then_some(Change::Splice { at, remove, insert })
            }
            _ => (old != new).then(|| Change::Set(new.clone())),
        }
    }
}

/// How many items the two have in common before they first differ.
fn shared<T: PartialEq>(one: impl Iterator<Item = T>, other: impl Iterator<Item = T>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).count()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn apply(value: &mut Value, change: Change) {
        match change {
            Change::Set(new) => *value = new,
            Change::Splice { at, remove, insert } => {
                value.as_array_mut().unwrap().splice(at..at + remove, insert);
            }
            Change::Fields(fields) => {
                for (key, change) in fields {
                    match change {
                        Some(change) => apply(&mut value[key], change),
                        None => _ = value.as_object_mut().unwrap().remove(&key).unwrap(),
                    }
                }
            }
        }
    }

    /// From few parts, so that two values often have some in common.
    fn values() -> impl Strategy<Value = Value> {
        let leaf = prop::option::of(0..2u8).prop_map(Value::from);
        leaf.prop_recursive(3, 30, 5, |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..6).prop_map(Value::from),
                prop::collection::vec(("[ab]", inner), 0..4).prop_map(Value::from_iter),
            ]
        })
    }

    proptest! {
        #![proptest_config(crate::testing::cases(2000))]

        #[test]
        fn a_change_turns_the_old_value_into_the_new(mut old in values(), new in values()) {
            let change = Change::between(&old, &new);
            prop_assert_eq!(change.is_none(), old == new);
            change.into_iter().for_each(|change| apply(&mut old, change));
            prop_assert_eq!(old, new);
        }
    }
}
