"""The live tagger behind HTTP. It needs the extra ``serve``.

``server`` listens, ``guard`` refuses what must not come in, and ``api`` has the routes. They call
``tagger``, which keeps each model in step with the ``store`` and its ``snapshots``. What an event
means is defined in Java, in ``arknn.bridge.events``.
"""
