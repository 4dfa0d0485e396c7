//! Settings as reflected components, and as assets that reload.
//!
//! ```
//! use bevy_surefoot::tuning::Tuning;
//!
//! let mut tuning = Tuning::parkour();
//! tuning.jump.height = 1.5;
//! ```
//!
//! An edit that is out of range, in a file or in an inspector, leaves the last good values in use and logs why.

use std::marker::PhantomData;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AsyncReadExt, LoadContext};
use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use bevy::reflect::GetTypeRegistration;
use serde::de::DeserializeOwned;
use surefoot_adapter::mirror::{Checked, Mirror};

include!(concat!(env!("OUT_DIR"), "/tunings.rs"));

/// Keeps the entity's [`Tuning`], [`AgentTuning`] or [`CameraTuning`] equal to a TOML or JSON file, the same one that
/// the `surefoot` command reads.
#[derive(Component, Clone, Debug)]
pub struct TuningFile<T: Asset>(pub Handle<T>);

/// The profile in use.
#[derive(Component, Default, Deref)]
pub(crate) struct InUse<T: Mirrored>(Checked<T>);

pub(crate) trait Mirrored: Mirror + Asset + Component<Mutability = Mutable> {}

impl<T: Mirror + Asset + Component<Mutability = Mutable>> Mirrored for T {}

pub(crate) fn check<T: Mirrored>(mut edited: Query<(NameOrEntity, &T, &mut InUse<T>), Changed<T>>) {
    for (name, tuning, mut in_use) in &mut edited {
        if let Err(why) = in_use.0.update(tuning) {
            warn!("{name} keeps its last good {}: {why}", T::short_type_path());
        }
    }
}

pub(crate) fn register<T: Mirrored + GetTypeRegistration>(app: &mut App)
where
    T::Settings: DeserializeOwned,
{
    app.register_type::<T>();
    if app.is_plugin_added::<AssetPlugin>() && !app.world().contains_resource::<Assets<T>>() {
        app.init_asset::<T>()
            .register_asset_loader(Loader::<T>(PhantomData))
            .add_systems(PreUpdate, reload::<T>);
    }
}

fn reload<T: Mirrored>(
    assets: Res<Assets<T>>,
    mut users: Query<(Ref<TuningFile<T>>, &mut T)>,
    mut changes: MessageReader<AssetEvent<T>>,
) {
    let changes: Vec<_> = changes.read().collect();
    for (file, mut tuning) in &mut users {
        let is_news =
            file.is_changed() || changes.iter().any(|it| it.is_added(&file.0) || it.is_modified(&file.0));
        if let Some(loaded) = assets.get(&file.0).filter(|_| is_news) {
            tuning.set_if_neq(loaded.clone());
        }
    }
}

#[derive(TypePath)]
struct Loader<T: TypePath>(PhantomData<T>);

impl<T: Mirrored> AssetLoader for Loader<T>
where
    T::Settings: DeserializeOwned,
{
    type Asset = T;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, (): &(), _: &mut LoadContext<'_>) -> Result<T> {
        let mut bytes = Vec::new();
        reader.take(surefoot_sim::limits::TEXT_BYTES + 1).read_to_end(&mut bytes).await?;
        Ok(surefoot_sim::parse_settings::<T::Settings>(&bytes)?.into())
    }
}
