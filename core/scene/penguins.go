package scene

import "slices"

// restorePenguinScaling completes the saved scenes of "Penguins in four dimensions"
// that hold z-scores under the names of raw measurements, and no scaling. Their
// points stay as they are. No other scene has this source.
func (d *Data) restorePenguinScaling() {
	const source = "Palmer penguins: Gorman and Palmer Station LTER, CC0; standardised"
	columns := []string{"bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"}
	if d.Scaling == nil && d.Source == source && slices.Equal(d.Columns, columns) {
		d.Scaling = &Scaling{
			Mean:  []float64{43.9219298245614, 17.151169590643274, 200.9152046783626, 4201.754385964912},
			Scale: []float64{5.4515960231618195, 1.9719039187562537, 14.041140568589105, 800.7812292384522},
		}
	}
}
