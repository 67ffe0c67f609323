import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.Random;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.core.Utils;
import weka.core.converters.ConverterUtils.DataSource;

/**
 * Runs Weka's regressors on given rows of a data file whose last column is the target.
 *
 * <p>Each input line is one fold: the training rows, the test rows and one or more Weka command
 * lines, separated by tabs. The best command by 2-fold cross-validation on the training rows is
 * refitted. The output line holds this thread's CPU seconds and then the test predictions.
 */
public class Driver {
  public static void main(String[] args) throws Exception {
    Instances data = DataSource.read(args[0]);
    data.setClassIndex(data.numAttributes() - 1);
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      String[] fields = line.split("\t");
      Instances train = rows(data, fields[0]);
      Instances test = rows(data, fields[1]);
      long start = clock.getCurrentThreadCpuTime();
      String command = best(Arrays.copyOfRange(fields, 2, fields.length), train);
      double[] predictions = predict(command, train, test);
      StringBuilder output = new StringBuilder();
      output.append((clock.getCurrentThreadCpuTime() - start) / 1e9);
      for (double prediction : predictions) output.append(' ').append(prediction);
      System.out.println(output);
    }
  }

  static Instances rows(Instances data, String numbers) {
    Instances chosen = new Instances(data, 0);
    for (String number : numbers.split(" ")) chosen.add(data.instance(Integer.parseInt(number)));
    return chosen;
  }

  static String best(String[] commands, Instances train) {
    String best = commands[0];
    if (commands.length == 1) return best;
    Instances shuffled = new Instances(train);
    shuffled.randomize(new Random(1));
    double least = Double.POSITIVE_INFINITY;
    for (String command : commands) {
      double error = 0;
      for (int half = 0; half < 2; half++) {
        Instances test = shuffled.testCV(2, half);
        double[] predictions = predict(command, shuffled.trainCV(2, half), test);
        for (int row = 0; row < predictions.length; row++) {
          error += Math.pow(predictions[row] - test.instance(row).classValue(), 2);
        }
      }
      if (error < least) {
        least = error;
        best = command;
      }
    }
    return best;
  }

  /** A fit that fails predicts NaN, and so loses the tuning. PLS fails on very few rows. */
  static double[] predict(String command, Instances train, Instances test) {
    double[] predictions = new double[test.numInstances()];
    try {
      String[] words = Utils.splitOptions(command);
      Classifier model = Classifier.forName(words[0], Arrays.copyOfRange(words, 1, words.length));
      model.buildClassifier(train);
      for (int row = 0; row < predictions.length; row++) {
        predictions[row] = model.classifyInstance(test.instance(row));
      }
    } catch (Exception error) {
      Arrays.fill(predictions, Double.NaN);
    }
    return predictions;
  }
}
