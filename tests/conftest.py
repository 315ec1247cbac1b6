from hypothesis import settings

# Seeded, so that a failure in CI repeats on a laptop.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
