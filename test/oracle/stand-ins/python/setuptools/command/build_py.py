class build_py:
    def run(self):
        pass
