"""Problems for pencil and paper: drawn, marked and set as exams. Also the explorer's quiz."""
