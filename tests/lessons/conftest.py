import pytest

from mlreview_helpers import demos


@pytest.fixture
def demo(request):
    """The demo that the test's `scene` mark names, showing that scene."""
    name, scene = request.node.get_closest_marker("scene").args
    demo = demos.catalog()[name]()
    demo.show_scene(scene)
    yield demo
    demo.close()
