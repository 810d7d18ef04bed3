"""The lecture examples' settings."""

TEN_POINTS = {"data": "ten-points", "k": "2", "metric": "manhattan", "medoids": "X2,X8"}
FIVE_OBJECTS = {"data": "five-objects", "k": "2", "medoids": "A,B", "ties": "E:B"}
TEN_POINTS_PAGE = "/explore/pam?data=ten-points&k=2&metric=manhattan&medoids=X2,X8"
FIVE_OBJECTS_PAGE = "/explore/pam?data=five-objects&k=2&medoids=A,B&ties=E:B"
