//! What dynamic bodies did to a character, as happenings.

use surefoot::dynamics::Exchange;
use surefoot::math::Vec3;
use surefoot::world::ColliderId;

use crate::event::Happening;

impl<V: From<[f32; 3]>, C, S> Happening<V, C, S> {
    /// An exchange's blow as [`Struck`](Self::Struck), and then its touches. `name` gives the engine's name for a
    /// collider.
    pub fn of_exchange(
        exchange: &Exchange,
        name: impl Fn(ColliderId) -> Option<C>,
    ) -> impl Iterator<Item = Self> {
        let convert = |vector: Vec3| V::from(vector.to_array());
        let blow = exchange.blow().map(|velocity| Self::Struck { velocity: convert(velocity) });
        let touches = exchange.touches().iter().filter_map(move |touch| {
            Some(Self::Touched {
                collider: name(touch.surface.collider)?,
                point: convert(touch.point),
                normal: convert(touch.normal),
                speed: touch.speed,
            })
        });
        blow.into_iter().chain(touches)
    }
}
