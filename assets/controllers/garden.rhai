// A controller for Gardens. Each pass looks at one garden as it is now.
const KIND = "Garden";

fn reconcile(garden) {
    // Observe. A pod that is being deleted, or has finished, no longer counts.
    let plants = owned("Pod").filter(|pod| pod.is_active());
    let wants = garden.spec.plants;
    let has = plants.len();
    observe(`${has} plants are growing`);

    // Compare, and act on the gap. But not until the cache shows what the last pass did.
    if expecting() == 0 {
        compare(`wants ${wants}, has ${has}`);
        for missing in has..wants {
            create(#{
                kind: "Pod",
                spec: #{ containers: [#{ name: "plant", image: "tulip:1" }] },
            });
        }
        for surplus in wants..has {
            delete(plants[surplus]);
        }
    }

    // Report what was seen.
    set_status(#{ plants: has, observedGeneration: garden.metadata.generation });
}
