use surefoot::Tuning;
use surefoot::settings::{Kind, Settings, Value};
use surefoot_sim::{parse_tuning, tuning_to_toml};

#[test]
fn every_number_is_refused_outside_its_range_by_field_value_and_range() {
    for field in Tuning::fields().filter(|field| field.kind == Kind::Number) {
        for bad in [field.min - 1.0, 2.0 * field.max, f32::NAN, f32::INFINITY] {
            let message = Tuning::default().set(field, Value::Number(bad)).unwrap_err().to_string();
            assert!(
                message.starts_with(&format!(
                    "{field} is {bad}, but must be from {} to {}",
                    field.min, field.max
                ))
            );
        }
    }
}

#[test]
fn build_refuses_a_field_that_was_set_directly_or_that_contradicts_another() {
    let refusal = |change: fn(&mut Tuning)| {
        let mut tuning = Tuning::ADVENTURE;
        change(&mut tuning);
        tuning.build().unwrap_err().field.to_string()
    };
    assert_eq!(refusal(|tuning| tuning.air.gravity = -9.8), "air.gravity");
    assert_eq!(refusal(|tuning| tuning.body.radius = 1.0), "body.height");
}

#[test]
fn a_file_is_its_preset_with_the_keys_that_differ() {
    let mut expected = Tuning::PARKOUR;
    (expected.jump.height, expected.jump.air_jumps) = (3.0, 2);
    let toml = "format = 1\njump.height = 3\njump.air_jumps = 2.0\npreset = 'parkour'";
    let json = r#"{"format": 1, "preset": "parkour", "jump": {"height": 3, "air_jumps": 2}}"#;
    for text in [toml, json, &tuning_to_toml(&expected)] {
        assert_eq!(parse_tuning(text), Ok(expected));
    }
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_cure() {
    for (text, message) in [
        ("format = 1\n[jump]\nhieght = 2", "line 3: unknown key `hieght`: did you mean `height`?"),
        ("format = 1\npreset = 'parkor'", "line 2: unknown name `parkor`: did you mean `parkour`?"),
        ("format = 1\n\nair.gravity = -9.8", "line 3: air.gravity is -9.8, but must be from 0 to 10000 m/s²"),
        ("format = 2\nflight = true", "format is 2, but this release reads format 1"),
        ("", "`format` is missing"),
    ] {
        let error = parse_tuning(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn the_presets_keep_their_promised_values() {
    let [adventure, platformer, parkour] = [Tuning::ADVENTURE, Tuning::PLATFORMER, Tuning::PARKOUR];
    let Tuning { ground, jump, air, dash, .. } = adventure;
    assert_eq!([ground.speed, jump.height, air.gravity, air.fall_scale], [5.0, 2.0, 15.0, 1.0]);
    assert_eq!([jump.coyote_time, jump.cooldown, dash.distance, dash.cooldown], [0.15, 0.3, 5.0, 2.0]);
    let Tuning { ground, jump, air, .. } = platformer;
    assert_eq!([ground.speed, ground.acceleration, ground.deceleration], [10.0, 50.0, 40.0]);
    assert_eq!([platformer.build().unwrap().launch_speed(), air.gravity], [15.0, 30.0]);
    assert_eq!(
        [jump.coyote_time, jump.buffer_time, air.max_fall_speed, air.fast_fall],
        [0.1, 0.1, 50.0, 1.5]
    );
    assert_eq!([air.speed, air.acceleration, air.control], [8.0, 20.0, 0.8]);
    assert_eq!([parkour.ground.speed, parkour.jump.buffer_time], [20.0, 0.2]);
    assert!(Tuning::PRESETS.iter().all(|(_, preset)| preset.jump.cut == 0.5));
}
