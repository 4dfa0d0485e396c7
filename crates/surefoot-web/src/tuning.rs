//! Settings by name.

use surefoot::Profile;
use surefoot::math::Curve;
use surefoot::settings::{Field, Kind, Settings, Value};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const SETTING: &str = r#"
/** A curve is its inputs and outputs in turn. */
export type Setting = number | boolean | string | ArrayLike<number>;
"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Float32Array, js_name = from, catch)]
    fn numbers(value: &JsValue) -> Result<Vec<f32>, JsValue>;
}

pub(crate) fn preset<S: Settings>(name: Option<String>) -> Result<S, JsError> {
    let Some(name) = name else { return Ok(S::default()) };
    let names = || S::PRESETS.iter().map(|preset| preset.0).collect::<Vec<_>>().join(", ");
    S::preset(&name).ok_or_else(|| JsError::new(&format!("`{name}` is not a preset: use one of {}", names())))
}

fn field<S: Settings>(name: &str) -> Result<&'static Field, JsError> {
    let found = name.split_once('.').and_then(|(table, key)| S::field(table, key));
    found.ok_or_else(|| JsError::new(&format!("there is no setting called `{name}`")))
}

pub(crate) fn get<S: Settings>(settings: &S, name: &str) -> Result<JsValue, JsError> {
    Ok(match settings.get(field::<S>(name)?) {
        Some(Value::Number(number)) => number.into(),
        Some(Value::Count(count)) => count.into(),
        Some(Value::Flag(flag)) => flag.into(),
        Some(Value::Choice(choice)) => choice.into(),
        Some(Value::Curve(curve)) => {
            curve.keys().iter().flat_map(|key| [key.0, key.1]).collect::<Vec<_>>().into()
        }
        _ => JsValue::UNDEFINED,
    })
}

/// The settings with one changed.
pub(crate) fn with<S: Settings>(mut settings: S, name: &str, given: &JsValue) -> Result<S, JsError> {
    let field = field::<S>(name)?;
    let (value, wanted) = match field.kind {
        Kind::Count => {
            let whole = given.as_f64().filter(|count| f64::from(*count as u32) == *count);
            (whole.map(|count| Value::Count(count as u32)), "a whole number".to_owned())
        }
        Kind::Flag => (given.as_bool().map(Value::Flag), "true or false".to_owned()),
        Kind::Choice(names) => {
            let known = given.as_string().and_then(|given| names.iter().find(|name| **name == given));
            (known.copied().map(Value::Choice), format!("one of {}", names.join(", ")))
        }
        Kind::Curve => {
            let flat = numbers(given).ok().filter(|flat| flat.len() % 2 == 0).unwrap_or_default();
            let keys: Vec<_> = flat.chunks_exact(2).map(|key| (key[0], key[1])).collect();
            (
                Curve::new(&keys).map(Value::Curve),
                "one to eight pairs of numbers, with rising inputs".to_owned(),
            )
        }
        _ => (given.as_f64().map(|number| Value::Number(number as f32)), "a number".to_owned()),
    };
    settings.set(field, value.ok_or_else(|| JsError::new(&format!("{name} must be {wanted}")))?)?;
    Ok(settings)
}

/// How a character moves. Any number of characters can share one.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Tuning(pub(crate) Profile);

#[wasm_bindgen]
impl Tuning {
    /// A preset: `adventure`, which is the default, `platformer`, `parkour`, `precision` or `freerun`.
    #[wasm_bindgen(constructor)]
    pub fn new(name: Option<String>) -> Result<Self, JsError> {
        Ok(Self(preset::<surefoot::Tuning>(name)?.build()?))
    }

    /// The setting with a name such as `jump.height`.
    #[wasm_bindgen(unchecked_return_type = "Setting")]
    pub fn get(&self, name: &str) -> Result<JsValue, JsError> {
        get(self.0.tuning(), name)
    }

    /// Changes a setting. A value that is refused changes nothing.
    pub fn set(
        &mut self,
        name: &str,
        #[wasm_bindgen(unchecked_param_type = "Setting")] value: &JsValue,
    ) -> Result<(), JsError> {
        self.0 = with(*self.0.tuning(), name, value)?.build()?;
        Ok(())
    }
}
