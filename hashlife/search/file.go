package search

const fileVersion = 1

// file is a Result as docs/search.md defines it, less the version. A missing key leaves a nil.
type file struct {
	Rule      *string      `json:"rule"`
	Symmetry  string       `json:"symmetry"`
	Seed      *string      `json:"seed"`
	Soups     int64        `json:"soups"`
	Ranges    [][]Index    `json:"ranges"`
	Objects   []fileObject `json:"objects"`
	Longest   []fileLived  `json:"longest"`
	Unsettled []string     `json:"unsettled"`
	Reasons   []string     `json:"reasons"`
}

type fileObject struct {
	Apgcode string   `json:"apgcode"`
	Name    *string  `json:"name"`
	Count   int64    `json:"count"`
	Samples []string `json:"samples"`
}

type fileLived struct {
	Seed     string `json:"seed"`
	Lifespan *int64 `json:"lifespan,string"`
}
