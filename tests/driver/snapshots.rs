use std::collections::BTreeSet;

use glam::Vec3;
use surefoot::Character;
use surefoot::agent::Status;
use surefoot::state::{self, Hasher, SnapshotError};
use surefoot_adapter::Performer;
use surefoot_tests::patrol_yard::{CHASER, GUARD, PERIOD, PatrolYard};

use crate::rehearsal::Happening;

/// The bytes before a performer's fields.
const HEADER: usize = 12;

fn after(ticks: u32) -> [Performer; 3] {
    let mut yard = PatrolYard::default();
    let mut performers = PatrolYard::performers();
    (0..ticks).for_each(|number| yard.step(&mut performers, number));
    performers
}

fn heard(performer: &Performer) -> Vec<Happening> {
    performer.happenings(Some).collect()
}

#[test]
fn performers_decoded_at_any_tick_go_on_bit_for_bit() {
    let mut yard = PatrolYard::default();
    let mut performers = PatrolYard::performers();
    let mut history = vec![performers.clone()];
    for number in 0..PERIOD {
        yard.step(&mut performers, number);
        history.push(performers.clone());
    }
    let statuses: BTreeSet<_> = history.iter().map(|then| then[CHASER].agent().status()).collect();
    assert!(statuses.contains(&Status::Moving) && statuses.contains(&Status::Suspended));
    assert!(history.iter().filter(|then| then[GUARD].is_acting()).count() > 45);

    for (start, saved) in history.iter().enumerate() {
        let mut loaded = saved.each_ref().map(|performer| Performer::decode(&performer.encode()).unwrap());
        assert_eq!(&loaded, saved);
        for (number, expected) in history.iter().enumerate().skip(start + 1).take(40) {
            yard.step(&mut loaded, number as u32 - 1);
            for (loaded, expected) in loaded.iter().zip(expected) {
                assert_eq!(loaded.hash(), expected.hash(), "saved at {start}, now at {number}");
                assert_eq!(loaded.report(), expected.report());
                assert_eq!(heard(loaded), heard(expected));
                assert_eq!(loaded.layers(&yard.clips, 0.01), expected.layers(&yard.clips, 0.01));
            }
        }
    }
}

#[test]
fn what_the_character_alone_would_not_show_changes_the_hash() {
    let [guard, ..] = after(50);
    let changes: [fn(&mut Performer); 5] = [
        |_| {},
        |it| it.perform("lunge", None),
        |it| it.perform("recover", None),
        |it| it.perform("lunge", Some(Vec3::X)),
        |it| it.agent_mut().stop(),
    ];
    let changed = changes.map(|change| {
        let mut copy = guard.clone();
        change(&mut copy);
        copy
    });
    assert_eq!(changed.iter().map(Performer::hash).collect::<BTreeSet<_>>().len(), changes.len());
    assert_eq!(changed.iter().filter(|it| **it == guard).count(), 1);
}

#[test]
fn every_flipped_byte_and_every_other_length_is_refused() {
    let bytes = after(110)[GUARD].encode();
    for at in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= 1 << (at % 8);
        let expected = match at {
            0..4 => SnapshotError::NotASnapshot,
            4..8 => SnapshotError::UnknownFormat(u32::from_le_bytes(damaged[4..8].try_into().unwrap())),
            _ => SnapshotError::Damaged,
        };
        assert_eq!(Performer::decode(&damaged), Err(expected), "byte {at}");
        assert!(Performer::decode(&bytes[..at]).is_err());
    }
    for extra in [1, 4, 12] {
        assert_eq!(Performer::decode(&[&bytes[..], &vec![0; extra]].concat()), Err(SnapshotError::Damaged));
    }
    let mut buffer = [0; 4096];
    let character = state::encode(&Character::at(Vec3::ZERO), &mut buffer).unwrap();
    assert_eq!(Performer::decode(character), Err(SnapshotError::OtherType));
}

/// `bytes` with their pairs of key and value edited, and with the counts and the checksum put right.
fn edited(bytes: &[u8], edit: impl FnOnce(&mut Vec<[u32; 2]>)) -> Vec<u8> {
    let words: Vec<_> = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    let (fields, route) = words[HEADER / 4..].split_at(words[2] as usize / 4);
    let mut pairs = fields[3..fields.len() - 2].as_chunks().0.to_vec();
    edit(&mut pairs);
    let mut fields = [&fields[..2], &[pairs.len() as u32], pairs.as_flattened()].concat();
    let mut hasher = Hasher::new();
    fields.iter().for_each(|word| hasher.add(word));
    fields.extend([hasher.finish() as u32, (hasher.finish() >> 32) as u32]);
    let words = [&words[..2], &[4 * fields.len() as u32], &fields, route].concat();
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

#[test]
fn bytes_from_before_a_field_existed_still_open() {
    let [guard, ..] = after(110);
    // The last field before the eight words of the route is the set of warnings, which is empty here.
    let older = edited(&guard.encode(), |pairs| {
        pairs.remove(pairs.len() - 9);
    });
    assert_eq!(Performer::decode(&older), Ok(guard));
}

#[test]
fn any_value_behind_a_right_checksum_is_refused_or_plays() {
    let mut yard = PatrolYard::default();
    let performers = after(290);
    let mut refused = 0;
    let mut played = 0;
    for (index, performer) in performers.iter().enumerate() {
        let bytes = performer.encode();
        let mut count = 0;
        assert_eq!(edited(&bytes, |pairs| count = pairs.len()), bytes);
        for field in 0..count {
            for value in [0, 1, u32::MAX, f32::MAX.to_bits(), f32::MIN.to_bits()] {
                let Ok(decoded) = Performer::decode(&edited(&bytes, |pairs| pairs[field][1] = value)) else {
                    refused += 1;
                    continue;
                };
                let mut scene = performers.clone();
                scene[index] = decoded;
                (290..293).for_each(|number| yard.step(&mut scene, number));
                assert!(scene[index].layers(&yard.clips, 0.01).iter().all(|layer| layer.weight > 0.0));
                played += 1;
            }
        }
    }
    assert!(refused > 100 && played > 100, "{refused} refused, {played} played");
}
